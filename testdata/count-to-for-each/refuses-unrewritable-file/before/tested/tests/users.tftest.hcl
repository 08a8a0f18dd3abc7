run "first_user" {
  assert {
    condition     = terraform_data.user[0].input.name == "zoe"
    error_message = "zoe comes first."
  }
}

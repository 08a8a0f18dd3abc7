override_resource {
  target = terraform_data.primary
  values = { id = "fixed" }
}

run "own" {
  assert {
    condition     = terraform_data.primary[0].id == "fixed"
    error_message = "Not overridden."
  }
}

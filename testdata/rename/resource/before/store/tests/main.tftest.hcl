override_resource {
  target = terraform_data.db
  values = { id = "fixed" }
}

run "own" {
  assert {
    condition     = terraform_data.db[0].id == "fixed"
    error_message = "Not overridden."
  }
}

override_resource {
  target = terraform_data.bucket
}

run "names" {
  command = plan

  assert {
    condition     = local.name == "BLUE"
    error_message = "The name is wrong."
  }
}

override_resource {
  target = module.blue.terraform_data.bucket
}

run "names" {
  command = plan

  assert {
    condition     = module.blue.name == "BLUE"
    error_message = "The name is wrong."
  }
}

run "root" {
  command = plan

  override_resource {
    target = module.blue.terraform_data.bucket
  }
}

run "module_alone" {
  module {
    source = "./modules/app"
  }

  variables {
    name = "test"
  }

  assert {
    condition     = terraform_data.bucket["logs"].output == "test"
    error_message = "The bucket has the wrong name."
  }
}

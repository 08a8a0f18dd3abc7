run "root" {
  command = plan

  override_resource {
    target = module.blue.module.storage.terraform_data.bucket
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
    condition     = module.storage.bucket_outputs["logs"] == "test"
    error_message = "The bucket has the wrong name."
  }
}

run "store" {
  module {
    source = "./modules/store"
  }

  assert {
    condition     = output.disk_id != ""
    error_message = "No ID."
  }
}

run "root" {
  override_module {
    target  = module.one
    outputs = { disk_id = "fixed" }
  }

  assert {
    condition     = output.id[0] == "fixed" && module.one.disk_id != run.store.disk_id
    error_message = "Not overridden."
  }
}

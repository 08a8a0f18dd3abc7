run "store" {
  module {
    source = "./modules/store"
  }

  assert {
    condition     = output.id != ""
    error_message = "No ID."
  }
}

run "root" {
  override_module {
    target  = module.one
    outputs = { id = "fixed" }
  }

  assert {
    condition     = output.id[0] == "fixed" && module.one.id != run.store.id
    error_message = "Not overridden."
  }
}

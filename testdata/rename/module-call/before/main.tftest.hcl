run "helper" {
  module {
    source = "./helper"
  }

  assert {
    condition     = module.app.id != ""
    error_message = "No ID."
  }
}

run "own" {
  assert {
    condition     = length(module.app) == 2
    error_message = "Not two."
  }
}

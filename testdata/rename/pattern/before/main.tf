locals {
  web-name = "web"
}

resource "terraform_data" "web-a-1" {
  input = local.web-name
}

resource "terraform_data" "plain" {
  input = [terraform_data.web-a-1.id, module.my-app.id, data.terraform_remote_state.old-state.backend]
}

data "terraform_remote_state" "old-state" {
  backend = "local"
  config  = { path = "old.json" }
}

module "my-app" {
  source = "./app"
}

check "state" {
  data "terraform_remote_state" "old-copy" {
    backend = "local"
    config  = { path = "old.json" }
  }

  assert {
    condition     = data.terraform_remote_state.old-copy.backend == "local"
    error_message = "Not local."
  }
}

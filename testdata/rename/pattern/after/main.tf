locals {
  web-name = "web"
}

resource "terraform_data" "web_a_1" {
  input = local.web-name
}

resource "terraform_data" "plain" {
  input = [terraform_data.web_a_1.id, module.my_app.id, data.terraform_remote_state.old_state.backend]
}

data "terraform_remote_state" "old_state" {
  backend = "local"
  config  = { path = "old.json" }
}

module "my_app" {
  source = "./app"
}

check "state" {
  data "terraform_remote_state" "old_copy" {
    backend = "local"
    config  = { path = "old.json" }
  }

  assert {
    condition     = data.terraform_remote_state.old_copy.backend == "local"
    error_message = "Not local."
  }
}

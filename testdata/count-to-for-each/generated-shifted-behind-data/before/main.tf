locals {
  names = ["web", "api", "mail"]
}

data "terraform_remote_state" "app" {
  count = length(local.names)

  backend  = "local"
  config   = { path = "empty.json" }
  defaults = { name = local.names[count.index] }
}

resource "terraform_data" "record" {
  count = length(data.terraform_remote_state.app)
  input = data.terraform_remote_state.app[count.index].outputs.name
}

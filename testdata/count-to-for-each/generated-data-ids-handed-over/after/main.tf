locals {
  names = ["web", "api"]
}

data "terraform_remote_state" "app" {
  for_each = toset(local.names)

  backend  = "local"
  config   = { path = "empty.json" }
  defaults = { id = "id-of-${each.value}" }
}

module "attachments" {
  source = "./attachments"

  target_ids = { for key, state in data.terraform_remote_state.app : key => state.outputs.id }
}

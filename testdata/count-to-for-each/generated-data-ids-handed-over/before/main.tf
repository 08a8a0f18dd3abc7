locals {
  names = ["web", "api"]
}

data "terraform_remote_state" "app" {
  count = length(local.names)

  backend  = "local"
  config   = { path = "empty.json" }
  defaults = { id = "id-of-${local.names[count.index]}" }
}

module "attachments" {
  source = "./attachments"

  target_ids = data.terraform_remote_state.app[*].outputs.id
}

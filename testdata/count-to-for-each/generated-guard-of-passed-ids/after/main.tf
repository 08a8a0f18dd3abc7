data "terraform_remote_state" "shared" {
  backend  = "local"
  config   = { path = "empty.json" }
  defaults = { names = ["web", "api"] }
}

resource "terraform_data" "server" {
  for_each = toset(data.terraform_remote_state.shared.outputs.names)
  input    = { name = each.value }
}

module "attachments" {
  source = "./attachments"

  target_ids = { for key, server in terraform_data.server : key => server.id }
}

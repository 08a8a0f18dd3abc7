data "terraform_remote_state" "shared" {
  backend  = "local"
  config   = { path = "empty.json" }
  defaults = { names = ["web", "api"] }
}

resource "terraform_data" "server" {
  count = length(data.terraform_remote_state.shared.outputs.names)
  input = { name = data.terraform_remote_state.shared.outputs.names[count.index] }
}

module "attachments" {
  source = "./attachments"

  target_ids = terraform_data.server[*].id
}

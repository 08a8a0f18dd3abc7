data "terraform_remote_state" "shared" {
  backend  = "local"
  config   = { path = "empty.json" }
  defaults = { teams = 2 }
}

variable "roles" {
  default = ["write", "read"]
}

resource "terraform_data" "project" {
  count = data.terraform_remote_state.shared.outputs.teams
}

module "team" {
  source = "./team"
  count  = length(terraform_data.project)
  roles  = var.roles
}

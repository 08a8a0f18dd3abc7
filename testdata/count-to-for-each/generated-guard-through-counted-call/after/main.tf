data "terraform_remote_state" "shared" {
  backend  = "local"
  config   = { path = "empty.json" }
  defaults = { names = ["web", "api"] }
}

module "stack" {
  source = "./stack"
  names  = data.terraform_remote_state.shared.outputs.names
}

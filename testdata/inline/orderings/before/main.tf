resource "terraform_data" "source" {
  input = { path = "empty.json", size = 1 }
}

resource "terraform_data" "account" {}

module "network" {
  source = "./network"

  depends_on = [terraform_data.account]
}

resource "terraform_data" "subnet" {
  input = module.network.vpc_id
}

resource "terraform_data" "server" {
  depends_on = [module.network]
}

data "terraform_remote_state" "peer" {
  backend = "local"
  config  = { path = module.network.state_path }
}

data "terraform_remote_state" "late" {
  backend    = "local"
  config     = { path = "empty.json" }
  depends_on = [module.network]
}

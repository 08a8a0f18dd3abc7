locals {
  prefix = "root"
}

resource "terraform_data" "this" {}

# The shared network.
module "network" {
  source = "./modules/network" # see its README

  account_id = terraform_data.this.id
  name       = "main"
  # Agreed with the other teams.
  zones = ["a", "b"]
}

resource "terraform_data" "server" {
  input = [module.network.subnet_ids[0], module.network.vpc_id, local.prefix]
}

output "network" {
  value     = module.network
  sensitive = true
}

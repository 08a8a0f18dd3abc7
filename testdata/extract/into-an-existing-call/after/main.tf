variable "name" {
  type    = string
  default = "main"
}

locals {
  size = 24
}

module "network" {
  source     = "./network"
  label      = var.name
  account_id = terraform_data.account.id
  size       = local.size
}

resource "terraform_data" "account" {}

resource "terraform_data" "server" {
  input      = module.network.subnet_id
  depends_on = [module.network]
}

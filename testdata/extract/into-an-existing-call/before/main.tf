variable "name" {
  type    = string
  default = "main"
}

locals {
  size = 24
}

module "network" {
  source = "./network"
  label  = var.name
}

resource "terraform_data" "account" {}

resource "terraform_data" "subnet" {
  input = [var.name, local.size, module.network.vpc_id, terraform_data.account.id]
}

resource "terraform_data" "server" {
  input      = terraform_data.subnet.id
  depends_on = [module.network]
}

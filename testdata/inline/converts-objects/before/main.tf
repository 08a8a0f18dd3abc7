variable "disks" {
  type    = any
  default = [{ name = "data" }]
}

variable "owner" {
  type    = object({ name = string, team = string })
  default = { name = "kim", team = "web" }
}

variable "token" {
  default   = "secret"
  sensitive = true
}

resource "terraform_data" "network" {}

locals {
  subnets = {
    a = { cidr = "10.0.1.0/24", network = terraform_data.network.id }
    b = { cidr = "10.0.2.0/24", network = var.token, public = true, weight = "2" }
  }
}

module "app" {
  source = "./app"

  subnets = local.subnets
  disks   = var.disks
  stored  = jsondecode(file("disks.json"))
  owner   = var.owner
  users   = [for name in ["b", "a"] : { name = name }]
  stage   = terraform.workspace
}

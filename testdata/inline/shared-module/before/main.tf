terraform {
  required_providers {
    terraform = {
      source = "terraform.io/builtin/terraform"
    }
  }
}

variable "name" {
  type    = string
  default = "blue"
}

provider "terraform" {
  alias = "east"
}

module "blue" {
  source = "./modules/app"
  name   = var.name

  providers = {
    terraform = terraform.east
  }
}

module "green" {
  source = "./modules/app"
  name   = "green"
}

import {
  to = module.blue.terraform_data.bucket["logs"]
  id = "old-logs"
}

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

resource "terraform_data" "bucket" {
  for_each = toset(["logs"])
  provider = terraform.east
  input    = var.name

  lifecycle {
    precondition {
      condition     = length(var.name) < 10
      error_message = "The name is too long."
    }
  }
}

module "disk" {
  source = "./modules/disk"

  providers = {
    terraform = terraform.east
  }
}

locals {
  name = upper(var.name)
}

module "green" {
  source = "./modules/app"
  name   = "green"
}

import {
  to = terraform_data.bucket["logs"]
  id = "old-logs"
}

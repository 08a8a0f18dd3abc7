terraform {
  required_version = "~> 1.4"

  required_providers {
    terraform = {
      source = "terraform.io/builtin/terraform"
    }
  }
}

provider "terraform" {
  alias = "east"
}

resource "terraform_data" "writer" {
  input = "written.json"

  provisioner "local-exec" {
    command = "cp empty.json ${self.input}"
  }
}

module "storage" {
  source = "./parts/storage"

  providers = {
    terraform.east = terraform.east
  }

  writer_input = terraform_data.writer.input
}

import {
  to = module.storage.terraform_data.copy
  id = "copy"
}

output "paths" {
  value = module.storage.disk_paths
}

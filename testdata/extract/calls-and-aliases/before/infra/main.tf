terraform {
  required_version = "~> 1.4"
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

data "terraform_remote_state" "written" {
  provider = terraform.east
  backend  = "local"
  config   = { path = terraform_data.writer.input }
}

module "disk" {
  source = "./disk"
  count  = 2
}

import {
  to       = terraform_data.copy
  id       = "copy"
  provider = terraform.east
}

resource "terraform_data" "copy" {
  provider = terraform.east
  input    = [data.terraform_remote_state.written.outputs, module.disk[0].path]
}

output "paths" {
  value = module.disk[*].path
}

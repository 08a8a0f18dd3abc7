terraform {
  required_version = "~> 0.14.0"
}

locals {
  names = ["zoe", "ian"]
}

resource "terraform_data" "user" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

module "groups" {
  source = "../modules/groups"
}

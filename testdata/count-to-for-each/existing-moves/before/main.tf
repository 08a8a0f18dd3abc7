terraform {
  required_version = ">= 0.13"
}

locals {
  names = ["logs", "assets"]
}

resource "terraform_data" "bucket" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

resource "terraform_data" "policy" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

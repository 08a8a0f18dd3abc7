terraform {
  required_version = ">= 0.13"
}

locals {
  names = ["logs", "assets"]
}

resource "terraform_data" "bucket" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

resource "terraform_data" "policy" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

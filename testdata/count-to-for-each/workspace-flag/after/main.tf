locals {
  buckets = ["${terraform.workspace}-logs", "${terraform.workspace}-assets"]
}

resource "terraform_data" "bucket" {
  for_each = toset(local.buckets)
  input    = { name = each.value }
}

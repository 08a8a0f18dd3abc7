locals {
  buckets = ["${terraform.workspace}-logs", "${terraform.workspace}-assets"]
}

resource "terraform_data" "bucket" {
  count = length(local.buckets)
  input = { name = local.buckets[count.index] }
}

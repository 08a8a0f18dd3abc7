locals {
  names = ["1", "2", "3"]
}

resource "terraform_data" "shard" {
  for_each = { for i, name in local.names : i => name }
  input    = { name = each.value }
}

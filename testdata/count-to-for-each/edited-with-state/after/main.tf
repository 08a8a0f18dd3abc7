locals {
  disks = ["scratch", "logs", "data"]
}

resource "terraform_data" "disk" {
  for_each = toset(local.disks)
  input    = { name = each.value }
}

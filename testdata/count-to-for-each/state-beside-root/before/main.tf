locals {
  disks = ["data", "logs"]
}

resource "terraform_data" "disk" {
  count = length(local.disks)
  input = { name = local.disks[count.index] }
}

locals {
  disks = ["logs", "data", "backup"]
}

resource "terraform_data" "disk" {
  count = length(local.disks)
  input = { name = local.disks[count.index] }
}

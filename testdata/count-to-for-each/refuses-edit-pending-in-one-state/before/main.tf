locals {
  disks = ["scratch", "logs", "data"]
}

resource "terraform_data" "disk" {
  count = length(local.disks)
  input = { name = local.disks[count.index] }
}

output "environment" {
  value = terraform.workspace
}

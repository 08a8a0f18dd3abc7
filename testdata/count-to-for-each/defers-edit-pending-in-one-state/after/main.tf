locals {
  disks = ["scratch", "logs", "data"]
}

resource "terraform_data" "disk" {
  for_each = { for disk in local.disks : disk => disk }
  input    = { name = each.value }
}

output "environment" {
  value = terraform.workspace
}

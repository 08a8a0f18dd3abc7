locals {
  disks = [{ name = "logs", size = 10 }, { name = "data", size = 20 }]
}

resource "terraform_data" "disk" {
  count = length(local.disks)
  input = { name = local.disks[count.index].name }
}

resource "terraform_data" "backup" {
  for_each = { for i, disk in terraform_data.disk : i => disk }
  input    = each.value.id
}

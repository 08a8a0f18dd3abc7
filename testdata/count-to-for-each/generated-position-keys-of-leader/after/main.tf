locals {
  disks = [{ name = "logs", size = 10 }, { name = "data", size = 20 }]
}

resource "terraform_data" "disk" {
  for_each = { for disk in local.disks : disk.name => disk }
  input    = { name = each.value.name }
}

resource "terraform_data" "backup" {
  for_each = {
    for i, disk in [for disk in local.disks : terraform_data.disk[disk.name]] :
    (local.disks[*].name)[i] => disk
  }
  input = each.value.id
}

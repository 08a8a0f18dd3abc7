variable "disks" {
  type = list(object({ name = string, size = number }))
}

resource "terraform_data" "disk" {
  for_each         = { for disk in var.disks : disk.name => disk }
  triggers_replace = each.value
}

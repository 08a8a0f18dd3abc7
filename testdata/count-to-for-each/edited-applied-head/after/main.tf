variable "disks" {
  type = list(string)
}

resource "terraform_data" "disk" {
  for_each = toset(var.disks)
  input    = { name = each.value }
}

resource "terraform_data" "attachment" {
  for_each = terraform_data.disk
  input    = { volume_id = each.value.id }
}

variable "name" {}
variable "disks" {}

resource "terraform_data" "disk" {
  for_each = toset(var.disks)
  input    = { name = each.value, app = var.name }
}

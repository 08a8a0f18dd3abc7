variable "enabled" {
  type = bool
}

variable "disks" {
  type = list(string)
}

resource "terraform_data" "disk" {
  for_each = toset(var.enabled == true ? var.disks : [])
  input    = { name = each.value }
}

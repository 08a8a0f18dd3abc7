variable "enabled" {
  type = bool
}

variable "disks" {
  type = list(string)
}

resource "terraform_data" "disk" {
  count = var.enabled == true ? length(var.disks) : 0
  input = { name = var.disks[count.index] }
}

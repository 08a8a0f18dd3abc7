variable "disks" {
  type = list(object({ name = string, size = number }))
}

resource "terraform_data" "disk" {
  count            = length(var.disks)
  triggers_replace = var.disks[count.index]
}

variable "disks" {
  default = ["logs", "data"]
}

resource "terraform_data" "disk" {
  count            = length(var.disks)
  triggers_replace = var.disks[count.index]
}

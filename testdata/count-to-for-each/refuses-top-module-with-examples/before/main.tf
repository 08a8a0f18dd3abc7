variable "disks" {}

resource "terraform_data" "disk" {
  count            = length(var.disks)
  triggers_replace = var.disks[count.index]
}

variable "name" {}
variable "disks" {}

resource "terraform_data" "disk" {
  count = length(var.disks)
  input = { name = var.disks[count.index], app = var.name }
}

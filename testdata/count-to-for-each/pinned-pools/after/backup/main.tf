variable "name" {}
variable "sizes" {}
variable "slot" {}

resource "terraform_data" "copy" {
  triggers_replace = { name = var.name, size = var.sizes[var.slot] }
}

variable "disks" {
  type = list(object({ size = optional(number, 8) }))
}

resource "terraform_data" "this" {
  input = var.disks
}

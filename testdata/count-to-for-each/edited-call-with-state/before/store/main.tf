variable "name" {
  type = string
}

locals {
  full_name = "acme-${var.name}"
}

resource "terraform_data" "bucket" {
  input = { name = local.full_name }
}

variable "label" {
  type = string
}

locals {
  size = 16
}

resource "terraform_data" "vpc" {
  input = [var.label, local.size]
}

output "vpc_id" {
  value = terraform_data.vpc.id
}

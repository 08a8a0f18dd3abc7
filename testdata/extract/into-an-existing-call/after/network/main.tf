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

resource "terraform_data" "subnet" {
  input = [var.label, var.size, terraform_data.vpc.id, var.account_id]
}

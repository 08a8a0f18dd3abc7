terraform {
  backend "s3" {}
}

variable "names" {
  type    = list(string)
  default = ["example"]
}

resource "terraform_data" "user" {
  for_each = toset(var.names)
  input    = { name = each.value }
}

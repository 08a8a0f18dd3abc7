terraform {
  backend "s3" {}
}

variable "names" {
  type    = list(string)
  default = ["example"]
}

resource "terraform_data" "user" {
  for_each = toset(var.names)
  input    = { name = "staff-${each.value}" }
}

resource "terraform_data" "access_key" {
  for_each = toset(var.names)
  input    = { user = terraform_data.user[each.key].id }
}

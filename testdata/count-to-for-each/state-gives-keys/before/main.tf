terraform {
  backend "s3" {}
}

variable "names" {
  type    = list(string)
  default = ["example"]
}

resource "terraform_data" "user" {
  count = length(var.names)
  input = { name = "staff-${var.names[count.index]}" }
}

resource "terraform_data" "access_key" {
  count = length(var.names)
  input = { user = terraform_data.user[count.index].id }
}

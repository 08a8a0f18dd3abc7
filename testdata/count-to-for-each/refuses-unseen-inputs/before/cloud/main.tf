terraform {
  cloud {
    organization = "example"
  }
}

variable "names" {
  type    = list(string)
  default = ["zoe", "ian"]
}

resource "terraform_data" "user" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

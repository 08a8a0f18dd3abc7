variable "region" {
  type = string
}

variable "names" {
  type    = list(string)
  default = ["zoe", "ian"]
}

resource "terraform_data" "user" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

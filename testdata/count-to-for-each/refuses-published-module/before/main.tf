variable "names" {
  type    = list(string)
  default = ["admin"]
}

resource "terraform_data" "user" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

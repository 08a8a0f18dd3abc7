variable "names" {
  type = list(string)
}

resource "terraform_data" "user" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

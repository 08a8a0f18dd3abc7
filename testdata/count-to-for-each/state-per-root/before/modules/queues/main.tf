variable "names" {
  type = list(string)
}

resource "terraform_data" "queue" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

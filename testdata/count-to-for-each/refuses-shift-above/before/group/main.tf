variable "names" {
  type = list(string)
}

resource "terraform_data" "member" {
  count = length(var.names)
  input = var.names[count.index]
}

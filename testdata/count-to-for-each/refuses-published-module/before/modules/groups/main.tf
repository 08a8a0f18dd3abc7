variable "names" {
  type    = list(string)
  default = ["admins", "readers"]
}

resource "terraform_data" "group" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

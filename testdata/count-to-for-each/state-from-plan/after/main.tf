variable "names" {
  type = list(string)
}

resource "terraform_data" "user" {
  for_each = toset(var.names)
  input    = { name = md5(each.value) }
}

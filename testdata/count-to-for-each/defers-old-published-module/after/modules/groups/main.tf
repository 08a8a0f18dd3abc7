variable "names" {
  type = list(string)
}

resource "null_resource" "group" {
  for_each = toset(var.names)
  triggers = map("name", each.value)
}

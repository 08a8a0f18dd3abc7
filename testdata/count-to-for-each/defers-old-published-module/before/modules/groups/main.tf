variable "names" {
  type = list(string)
}

resource "null_resource" "group" {
  count    = length(var.names)
  triggers = map("name", var.names[count.index])
}

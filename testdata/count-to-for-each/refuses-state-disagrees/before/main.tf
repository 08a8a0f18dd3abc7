variable "names" {
  type    = list(string)
  default = ["admin"]
}

resource "terraform_data" "user" {
  count = length(var.names)
  input = { name = md5(var.names[count.index]) }
}

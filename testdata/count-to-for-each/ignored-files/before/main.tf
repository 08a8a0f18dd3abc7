variable "names" {
  type    = list(string)
  default = ["example"]
}

resource "terraform_data" "app" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

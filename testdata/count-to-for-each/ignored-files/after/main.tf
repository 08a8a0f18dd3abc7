variable "names" {
  type    = list(string)
  default = ["example"]
}

resource "terraform_data" "app" {
  for_each = toset(var.names)
  input    = { name = each.value }
}

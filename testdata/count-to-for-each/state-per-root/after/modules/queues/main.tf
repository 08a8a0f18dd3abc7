variable "names" {
  type = list(string)
}

resource "terraform_data" "queue" {
  for_each = toset(var.names)
  input    = { name = each.value }
}

variable "roles" {
  type = list(string)
}

resource "terraform_data" "role" {
  for_each = toset(var.roles)
  input    = { name = each.value }
}

locals {
  names = ["zoe", "ian"]
}

resource "terraform_data" "user" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

locals {
  names = ["logs", "assets"]
}

resource "terraform_data" "bucket" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

locals {
  names = ["web", "api"]
}

resource "terraform_data" "app" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

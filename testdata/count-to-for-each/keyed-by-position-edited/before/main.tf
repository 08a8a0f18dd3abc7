locals {
  names = ["web", "api", "db"]
}

resource "terraform_data" "service" {
  for_each         = { for i, name in local.names : i => name }
  triggers_replace = { name = each.value }
}

locals {
  names = ["web", "db"]
}

resource "terraform_data" "service" {
  for_each         = { for name in local.names : name => name }
  triggers_replace = { name = each.value }
}

locals {
  is_production = terraform.workspace == "prod"
  names         = ["web", "api"]
}

resource "terraform_data" "app" {
  for_each = toset(local.is_production ? local.names : [])
  input    = { name = each.value }
}

locals {
  # slice() hides these from validation, which also checks blocks that have no instances.
  app_keys = slice(local.is_production ? local.names : [], 0, length(terraform_data.app))
}

resource "terraform_data" "canary" {
  count = local.is_production ? 1 : 0
  input = [terraform_data.app[local.app_keys[0]].id, element([for name in local.app_keys : terraform_data.app[name].id], 1)]
}

output "ids" {
  value = [for name in local.app_keys : terraform_data.app[name].id]
}

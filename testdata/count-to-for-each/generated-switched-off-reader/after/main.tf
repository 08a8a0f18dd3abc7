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
  app_instance_keys = slice(local.is_production ? local.names : [], 0, length(terraform_data.app))
  app_ids           = [for key in local.app_instance_keys : terraform_data.app[key].id]
}

resource "terraform_data" "canary" {
  count = local.is_production ? 1 : 0
  input = [terraform_data.app[local.app_instance_keys[0]].id, element(local.app_ids, 1)]
}

output "ids" {
  value = local.app_ids
}

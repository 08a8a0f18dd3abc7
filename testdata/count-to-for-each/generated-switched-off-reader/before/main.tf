locals {
  is_production = terraform.workspace == "prod"
  names         = ["web", "api"]
}

resource "terraform_data" "app" {
  count = local.is_production ? length(local.names) : 0
  input = { name = local.names[count.index] }
}

resource "terraform_data" "canary" {
  count = local.is_production ? 1 : 0
  input = [terraform_data.app[0].id, element(terraform_data.app[*].id, 1)]
}

output "ids" {
  value = terraform_data.app[*].id
}

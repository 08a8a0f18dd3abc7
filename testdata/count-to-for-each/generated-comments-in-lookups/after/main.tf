locals {
  names = ["web", "api"]
}

resource "terraform_data" "app" {
  for_each = toset(local.names)

  # in the order of the rollout
  input = {
    name = each.value
  }
}

output "first" {
  /* the canary */
  value = terraform_data.app[local.names[0]].input.name
}

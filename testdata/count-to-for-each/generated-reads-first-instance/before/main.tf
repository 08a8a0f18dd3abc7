locals {
  zones = ["a", "b", "c"]
}

resource "terraform_data" "gateway" {
  count = length(local.zones)
  input = { name = local.zones[count.index] }
}

resource "terraform_data" "route" {
  count = length(local.zones)
  input = { name = local.zones[count.index], gateway = terraform_data.gateway[0].id }
}

resource "terraform_data" "backup_route" {
  count = length(local.zones)

  input = {
    name    = local.zones[count.index]
    gateway = element(terraform_data.gateway[*].id, length(local.zones) > 2 ? 0 : count.index)
  }
}

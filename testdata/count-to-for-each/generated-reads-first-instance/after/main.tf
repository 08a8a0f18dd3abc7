locals {
  zones = ["a", "b", "c"]
}

resource "terraform_data" "gateway" {
  for_each = toset(local.zones)
  input    = { name = each.value }
}

resource "terraform_data" "route" {
  for_each = toset(local.zones)
  input    = { name = each.value, gateway = terraform_data.gateway[local.zones[0]].id }
}

resource "terraform_data" "backup_route" {
  for_each = { for zone in local.zones : zone => zone }

  input = {
    name    = each.value
    gateway = element([for zone in local.zones : terraform_data.gateway[zone].id], length(local.zones) > 2 ? 0 : index(local.zones, each.key))
  }
}

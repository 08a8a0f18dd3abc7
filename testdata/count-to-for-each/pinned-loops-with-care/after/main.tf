locals {
  zones     = ["a", "b"]
  ranges    = local.zones == null ? [] : [for zone in local.zones : cidrsubnet("10.0.0.0/16", 8, index(local.zone_order, zone))]
  passwords = ["hunter2", "swordfish"]
  users     = [for i, password in local.passwords : { name = "user${i}", password = password }]
}

locals {
  # An item's number is its position in the pinned list. Keep the items that are gone, and add new ones at the end.
  pinned_zones = ["a", "b"]
  zone_order   = distinct(concat(local.pinned_zones, try(concat(local.zones), [])))
}

resource "terraform_data" "subnet" {
  for_each = toset(local.ranges)
  input    = { cidr_block = each.value }
}

resource "terraform_data" "user" {
  for_each = { for user in local.users : user.name => user }
  input    = { name = each.value.name }
}

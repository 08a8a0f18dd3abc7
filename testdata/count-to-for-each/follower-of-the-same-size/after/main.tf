locals {
  zones = ["b", "a", "c"]
}

locals {
  # An item's number is its position in the pinned list. Keep the items that are gone, and add new ones at the end.
  pinned_zones = ["b", "a"]
  zone_order   = distinct(concat(local.pinned_zones, local.zone_keys))
}

resource "terraform_data" "subnet" {
  for_each = { for key in local.zone_keys : key => key }
  input    = { availability_zone = each.value, cidr_block = cidrsubnet("10.0.0.0/16", 8, index(local.zone_order, each.key)) }
}

locals {
  zone_keys = slice(local.zones, 0, var.size)
}

resource "terraform_data" "association" {
  for_each = toset(local.zone_keys)
  input    = { subnet_id = terraform_data.subnet[each.key].id }
}

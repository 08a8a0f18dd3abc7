locals {
  zones = ["eu-west-1c", "eu-west-1a", "eu-west-1b"]
  rules = [
    { name = "static", path = "/static/*" },
    { name = "api", path = "/api/*" },
  ]
}

locals {
  # An item's number is its position in the pinned list. Keep the items that are gone, and add new ones at the end.
  pinned_zones = ["eu-west-1c", "eu-west-1a", "eu-west-1b"]
  pinned_rules = ["static", "api"]
  zone_order   = distinct(concat(local.pinned_zones, local.zones))
  rule_order   = distinct(concat(local.pinned_rules, local.rules[*].name))
}

resource "terraform_data" "subnet" {
  for_each = { for zone in local.zones : zone => zone }

  input = {
    availability_zone = each.value
    cidr_block        = cidrsubnet("10.0.0.0/16", 8, index(local.zone_order, each.key))
    is_primary        = index(local.zones, each.key) == 0
  }
}

resource "terraform_data" "rule" {
  for_each = { for rule in local.rules : rule.name => rule }

  input = {
    name     = format("%02d-%s", index(local.rule_order, each.key) + 1, each.value.name)
    path     = each.value.path
    priority = 100 + index(local.rule_order, each.key) * 10
  }
}

output "cidrs" {
  value = [for zone in local.zones : terraform_data.subnet[zone].output.cidr_block]
}

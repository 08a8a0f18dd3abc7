locals {
  zones = ["eu-west-1c", "eu-west-1a", "eu-west-1b"]
  rules = [
    { name = "static", path = "/static/*" },
    { name = "api", path = "/api/*" },
  ]
}

resource "terraform_data" "subnet" {
  for_each = { for index, zone in local.zones : zone => index }

  input = {
    availability_zone = each.key
    cidr_block        = cidrsubnet("10.0.0.0/16", 8, each.value)
    is_primary        = each.value == 0
  }
}

resource "terraform_data" "rule" {
  for_each = { for index, rule in local.rules : rule.name => index }

  input = {
    name     = format("%02d-%s", each.value + 1, each.key)
    path     = local.rules[each.value].path
    priority = 100 + each.value * 10
  }
}

output "cidrs" {
  value = [for zone in local.zones : terraform_data.subnet[zone].output.cidr_block]
}

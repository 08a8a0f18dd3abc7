locals {
  zones    = ["a", "b"]
  ranges   = ["10.0.1.0/24", "10.0.2.0/24"]
  per_zone = false
  tables   = local.per_zone ? length(local.zones) : length(local.ranges)
}

resource "terraform_data" "table" {
  for_each = { for key in local.zone_keys : key => key }
  input    = { name = "private-${element(local.zones, index(local.zone_keys, each.key))}" }
}

locals {
  # An instance past the end of the list, or whose item repeats, is keyed by its position.
  zone_keys = [
    for index in range(local.tables) :
    try(index(local.zones, local.zones[index]), -1) == index ? local.zones[index] : "position-${index}"
  ]
}

resource "terraform_data" "route" {
  for_each = toset(local.zone_keys)
  input    = terraform_data.table[each.key].id
}

output "tables" {
  value = [for key in local.zone_keys : terraform_data.table[key].output.name]
}

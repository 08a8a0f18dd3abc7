locals {
  zones   = ["b", "a"]
  subnets = ["10.0.2.0/24", "10.0.1.0/24"]
}

resource "terraform_data" "table" {
  for_each = { for key in local.zone_keys : key => key }
  input    = { name = "private-${element(local.zones, index(local.zone_keys, each.key))}" }
}

locals {
  # An instance past the end of the list, or whose item repeats, is keyed by its position.
  zone_keys = [
    for index in range(max(length(local.zones), length(local.subnets))) :
    try(index(local.zones, local.zones[index]), -1) == index ? local.zones[index] : "position-${index}"
  ]
}

locals {
  zones = ["example.org", "example.com"]
}

resource "terraform_data" "zone" {
  count = length(local.zones)
  input = { name = local.zones[count.index] }
}

import {
  for_each = { 0 = "Z01", 1 = "Z02" }
  to       = terraform_data.zone[tonumber(each.key)]
  id       = each.value
}

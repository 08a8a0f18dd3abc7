terraform {
  required_version = ">= 1.5"
}

locals {
  zones = ["example.org", "example.com"]
}

resource "terraform_data" "zone" {
  count = length(local.zones)
  input = local.zones[count.index]
}

import {
  to = terraform_data.zone[1]
  id = "Z0123"
}

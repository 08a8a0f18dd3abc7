locals {
  zones        = ["a", "b", "c"]
  zone_indices = [0, 2]
}

resource "terraform_data" "gateway" {
  count = length(local.zone_indices)
  input = { zone = local.zones[local.zone_indices[count.index]] }
}

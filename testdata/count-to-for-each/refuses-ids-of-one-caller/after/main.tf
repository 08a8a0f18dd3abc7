locals {
  zones = ["b", "a"]
}

resource "terraform_data" "subnet" {
  for_each = toset(local.zones)
  input    = { availability_zone = each.value }
}

resource "terraform_data" "spare" {
  count = 2
}

module "shared" {
  source     = "./storage"
  subnet_ids = [for zone in local.zones : terraform_data.subnet[zone].id]
}

module "scratch" {
  source     = "./storage"
  subnet_ids = terraform_data.spare[*].id
}

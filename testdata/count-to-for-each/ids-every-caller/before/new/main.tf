locals {
  zones = ["b", "a"]
}

resource "terraform_data" "subnet" {
  count = length(local.zones)
  input = { availability_zone = local.zones[count.index] }
}

module "storage" {
  source     = "../modules/storage"
  subnet_ids = terraform_data.subnet[*].id
}

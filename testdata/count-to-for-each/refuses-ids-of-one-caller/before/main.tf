locals {
  zones = ["b", "a"]
}

resource "terraform_data" "subnet" {
  count = length(local.zones)
  input = { availability_zone = local.zones[count.index] }
}

resource "terraform_data" "spare" {
  count = 2
}

module "shared" {
  source     = "./storage"
  subnet_ids = terraform_data.subnet[*].id
}

module "scratch" {
  source     = "./storage"
  subnet_ids = terraform_data.spare[*].id
}

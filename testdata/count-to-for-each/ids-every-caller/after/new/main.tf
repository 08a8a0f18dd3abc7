locals {
  zones = ["b", "a"]
}

resource "terraform_data" "subnet" {
  for_each = toset(local.zones)
  input    = { availability_zone = each.value }
}

module "storage" {
  source     = "../modules/storage"
  subnet_ids = { for key, subnet in terraform_data.subnet : key => subnet.id }
}

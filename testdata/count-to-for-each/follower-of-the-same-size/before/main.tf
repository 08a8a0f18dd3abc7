locals {
  zones = ["b", "a", "c"]
}

resource "terraform_data" "subnet" {
  count = var.size
  input = { availability_zone = local.zones[count.index], cidr_block = cidrsubnet("10.0.0.0/16", 8, count.index) }
}

resource "terraform_data" "association" {
  count = var.size
  input = { subnet_id = element(terraform_data.subnet[*].id, count.index) }
}

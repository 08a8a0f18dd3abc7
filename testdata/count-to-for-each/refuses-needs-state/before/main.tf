data "aws_availability_zones" "available" {}

locals {
  zones = slice(data.aws_availability_zones.available.names, 0, 2)
}

resource "terraform_data" "subnet" {
  count = length(local.zones)
  input = { availability_zone = local.zones[count.index] }
}

resource "terraform_data" "association" {
  count = length(terraform_data.subnet)
  input = { subnet_id = terraform_data.subnet[count.index].id }
}

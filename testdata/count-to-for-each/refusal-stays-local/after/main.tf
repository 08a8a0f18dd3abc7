locals {
  zones          = ["eu-west-1b", "eu-west-1a"]
  instance_types = ["t3.small", "m5.large"]
}

resource "terraform_data" "subnet" {
  for_each = toset(local.zones)
  input    = { availability_zone = each.value }
}

resource "terraform_data" "node" {
  count = length(local.instance_types)

  input = {
    instance_type = local.instance_types[count.index]
    subnet_id     = element([for zone in local.zones : terraform_data.subnet[zone].id], count.index)
  }
}

locals {
  zones          = ["eu-west-1b", "eu-west-1a"]
  instance_types = ["t3.small", "m5.large"]
}

resource "terraform_data" "subnet" {
  count = length(local.zones)
  input = { availability_zone = local.zones[count.index] }
}

resource "terraform_data" "node" {
  count = length(local.instance_types)

  input = {
    instance_type = local.instance_types[count.index]
    subnet_id     = element(terraform_data.subnet[*].id, count.index)
  }
}

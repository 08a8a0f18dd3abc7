locals {
  zones = ["eu-west-1c", "eu-west-1a", "eu-west-1b"]
  rules = [
    { name = "static", path = "/static/*" },
    { name = "api", path = "/api/*" },
  ]
}

resource "terraform_data" "subnet" {
  count = length(local.zones)

  input = {
    availability_zone = local.zones[count.index]
    cidr_block        = cidrsubnet("10.0.0.0/16", 8, count.index)
    is_primary        = count.index == 0
  }
}

resource "terraform_data" "rule" {
  count = length(local.rules)

  input = {
    name     = format("%02d-%s", count.index + 1, local.rules[count.index].name)
    path     = local.rules[count.index].path
    priority = 100 + count.index * 10
  }
}

output "cidrs" {
  value = terraform_data.subnet[*].output.cidr_block
}

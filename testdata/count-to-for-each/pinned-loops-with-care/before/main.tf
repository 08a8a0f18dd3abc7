locals {
  zones     = ["a", "b"]
  ranges    = local.zones == null ? [] : [for i, zone in local.zones : cidrsubnet("10.0.0.0/16", 8, i)]
  passwords = ["hunter2", "swordfish"]
  users     = [for i, password in local.passwords : { name = "user${i}", password = password }]
}

resource "terraform_data" "subnet" {
  count = length(local.ranges)
  input = { cidr_block = local.ranges[count.index] }
}

resource "terraform_data" "user" {
  count = length(local.users)
  input = { name = local.users[count.index].name }
}

locals {
  names = ["web", "db"]
}

module "app" {
  source   = "./app"
  for_each = { for i, name in local.names : i => name }
  disks    = ["${each.value}-logs", "${each.value}-data"]
  name     = each.value
}

resource "terraform_data" "subnet" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

module "routes" {
  source     = "./routes"
  subnet_ids = terraform_data.subnet[*].id
}

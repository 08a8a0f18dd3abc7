locals {
  names = ["web", "db"]
}

module "app" {
  source   = "./app"
  for_each = { for name in local.names : name => name }
  disks    = ["${each.value}-logs", "${each.value}-data"]
  name     = each.value
}

resource "terraform_data" "subnet" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

module "routes" {
  source     = "./routes"
  subnet_ids = { for key, subnet in terraform_data.subnet : key => subnet.id }
}

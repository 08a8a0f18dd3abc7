locals {
  names = ["data"]
}

module "store" {
  source   = "./store"
  for_each = toset(local.names)
  name     = each.value
}

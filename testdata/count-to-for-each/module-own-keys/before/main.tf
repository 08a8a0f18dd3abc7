module "shop" {
  source = "./modules/storage"
  prefix = "shop"
}

module "team" {
  source   = "./modules/storage"
  for_each = toset(["red", "blue"])
  prefix   = each.key
}

output "shop" {
  value = module.shop.names
}

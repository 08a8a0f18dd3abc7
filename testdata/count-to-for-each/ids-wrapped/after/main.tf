module "network" {
  source = "./network"
  cidrs  = ["10.0.2.0/24", "10.0.1.0/24"]
}

module "routes" {
  source     = "./routes"
  subnet_ids = module.network.subnet_ids_by_key
}

locals {
  subnet_ids = tolist(module.network.subnet_ids)
}

resource "terraform_data" "mount" {
  for_each = module.network.subnet_ids_by_key
  input    = { subnet_id = each.value }
}

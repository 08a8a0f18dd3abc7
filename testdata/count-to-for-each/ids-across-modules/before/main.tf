module "network" {
  source = "./modules/network"
  cidrs  = ["10.0.2.0/24", "10.0.1.0/24", "10.0.3.0/24"]
}

module "storage" {
  source     = "./modules/storage"
  subnet_ids = module.network.subnet_ids
}

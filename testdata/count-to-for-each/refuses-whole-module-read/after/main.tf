module "network" {
  source = "./network"
  zones  = ["b", "a"]
}

module "storage" {
  source     = "./storage"
  subnet_ids = module.network.subnet_ids
}

output "network" {
  value = module.network
}

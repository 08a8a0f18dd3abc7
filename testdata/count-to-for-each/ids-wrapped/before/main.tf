module "network" {
  source = "./network"
  cidrs  = ["10.0.2.0/24", "10.0.1.0/24"]
}

module "routes" {
  source     = "./routes"
  subnet_ids = flatten([module.network.subnet_ids])
}

locals {
  subnet_ids = tolist(module.network.subnet_ids)
}

resource "terraform_data" "mount" {
  count = length(local.subnet_ids)
  input = { subnet_id = local.subnet_ids[count.index] }
}

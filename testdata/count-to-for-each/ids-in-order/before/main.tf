module "network" {
  source = "./network"
  zones  = ["eu-west-1b", "eu-west-1a"]
}

module "cluster" {
  source     = "./cluster"
  subnet_ids = module.network.subnet_ids
}

resource "terraform_data" "route" {
  count = length(module.network.subnet_ids)
  input = { subnet_id = module.network.subnet_ids[count.index] }
}

output "nodes" {
  value = module.cluster.node_ids
}

module "network" {
  source = "./network"
  zones  = ["eu-west-1b", "eu-west-1a"]
}

module "cluster" {
  source      = "./cluster"
  subnet_ids  = module.network.subnet_ids
  subnet_keys = module.network.subnet_keys
}

resource "terraform_data" "route" {
  for_each = module.network.subnet_ids_by_key
  input    = { subnet_id = each.value }
}

output "nodes" {
  value = module.cluster.node_ids
}

locals {
  names = ["primary", "replica"]
}

module "database" {
  source = "./database"
  count  = length(local.names)

  name = local.names[count.index]
  peer = terraform_data.peering.output
}

resource "terraform_data" "peering" {
  input = module.database[0].address
}

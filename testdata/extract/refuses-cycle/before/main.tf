module "vpc" {
  source  = "./vpc"
  count   = 1
  peer_id = terraform_data.peer.id
}

resource "terraform_data" "peer" {
  input = module.vpc[0].id
}

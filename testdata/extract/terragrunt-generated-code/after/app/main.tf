locals {
  region = "eu-west-1"
}

module "storage" {
  source = "./modules/storage"

  region = local.region
}

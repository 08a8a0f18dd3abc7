locals {
  regions = ["west", "east"]
  enabled = toset(local.regions)
}

provider "terraform" {
  alias    = "by_region"
  for_each = local.enabled
}

resource "terraform_data" "bucket" {
  count    = length(local.regions)
  provider = terraform.by_region[local.regions[count.index]]
  input    = { name = local.regions[count.index] }
}

module "site" {
  source    = "./site"
  count     = length(local.regions)
  providers = { terraform = terraform.by_region[local.regions[count.index]] }
  name      = local.regions[count.index]
}

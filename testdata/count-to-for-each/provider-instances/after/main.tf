locals {
  regions = ["west", "east"]
  enabled = toset(local.regions)
}

provider "terraform" {
  alias    = "by_region"
  for_each = local.enabled
}

resource "terraform_data" "bucket" {
  for_each = toset(local.regions)
  provider = terraform.by_region[each.value]
  input    = { name = each.value }
}

module "site" {
  source    = "./site"
  for_each  = toset(local.regions)
  providers = { terraform = terraform.by_region[each.value] }
  name      = each.value
}

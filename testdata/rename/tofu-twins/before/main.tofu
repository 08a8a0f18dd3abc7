locals {
  region = "a"
}

provider "terraform" {
  alias    = "by_region"
  for_each = toset([local.region])
}

resource "terraform_data" "a" {
  provider = terraform.by_region[local.region]
}

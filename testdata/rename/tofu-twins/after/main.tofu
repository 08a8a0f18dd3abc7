locals {
  home = "a"
}

provider "terraform" {
  alias    = "by_region"
  for_each = toset([local.home])
}

resource "terraform_data" "a" {
  provider = terraform.by_region[local.home]
}

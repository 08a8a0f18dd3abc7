locals {
  zones   = ["b", "a"]
  subnets = ["10.0.2.0/24", "10.0.1.0/24"]
}

resource "terraform_data" "table" {
  count = max(length(local.zones), length(local.subnets))
  input = { name = "private-${element(local.zones, count.index)}" }
}

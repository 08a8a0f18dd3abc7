locals {
  zones = ["example.org", "example.com"]
}

resource "terraform_data" "zone" {
  count = length(local.zones)
  input = local.zones[count.index]
}

module "mail" {
  source  = "./mail"
  domains = ["mx.example.org", "mx.example.com"]
}

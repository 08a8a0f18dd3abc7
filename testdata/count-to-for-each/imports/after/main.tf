locals {
  zones = ["example.org", "example.com"]
}

resource "terraform_data" "zone" {
  for_each = toset(local.zones)
  input    = each.value
}

module "mail" {
  source  = "./mail"
  domains = ["mx.example.org", "mx.example.com"]
}

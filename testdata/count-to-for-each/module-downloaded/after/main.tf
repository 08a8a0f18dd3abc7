module "regions" {
  source  = "example/regions/aws"
  version = "1.2.0"

  area = "eu"
}

resource "terraform_data" "replica" {
  for_each = toset(module.regions.names)
  input    = { name = each.value }
}

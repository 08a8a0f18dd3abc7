module "regions" {
  source  = "example/regions/aws"
  version = "1.2.0"
}

resource "terraform_data" "replica" {
  count = length(module.regions.names)
  input = { name = module.regions.names[count.index] }
}

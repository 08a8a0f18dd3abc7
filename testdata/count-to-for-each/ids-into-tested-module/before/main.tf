locals {
  names = ["web", "db"]
}

resource "terraform_data" "subnet" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

module "routes" {
  source     = "./routes"
  subnet_ids = terraform_data.subnet[*].id
}

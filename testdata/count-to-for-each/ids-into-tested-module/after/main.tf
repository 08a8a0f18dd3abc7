locals {
  names = ["web", "db"]
}

resource "terraform_data" "subnet" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

module "routes" {
  source      = "./routes"
  subnet_ids  = [for name in local.names : terraform_data.subnet[name].id]
  subnet_keys = local.names
}

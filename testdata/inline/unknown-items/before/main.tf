resource "terraform_data" "table" {
  count = 2
  input = count.index
}

locals {
  tables  = terraform_data.table[*].output
  by_name = { a = terraform_data.table[0].output, b = "fixed" }
}

module "routes" {
  source  = "./routes"
  tables  = local.tables
  labels  = local.tables
  numbers = local.tables
  by_name = local.by_name
  written = [terraform_data.table[1].output, "fixed"]
}

resource "terraform_data" "alarm" {
  for_each = module.routes.ids
  input    = each.value
}

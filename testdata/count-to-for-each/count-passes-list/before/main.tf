locals {
  zones    = ["a", "b"]
  ranges   = ["10.0.1.0/24", "10.0.2.0/24"]
  per_zone = false
  tables   = local.per_zone ? length(local.zones) : length(local.ranges)
}

resource "terraform_data" "table" {
  count = local.tables
  input = { name = "private-${element(local.zones, count.index)}" }
}

resource "terraform_data" "route" {
  count = local.tables
  input = element(terraform_data.table[*].id, count.index)
}

output "tables" {
  value = terraform_data.table[*].output.name
}

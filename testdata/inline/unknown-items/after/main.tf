resource "terraform_data" "table" {
  count = 2
  input = count.index
}

locals {
  tables  = terraform_data.table[*].output
  by_name = { a = terraform_data.table[0].output, b = "fixed" }
}

locals {
  # "true ?" keeps the type that the module's variable had: list(string).
  routes_tables = true ? local.tables : tolist([""])

  labels = tolist(local.tables)

  # "true ?" keeps the type that the module's variable had: list(number).
  numbers = true ? [for item in local.tables : tonumber(item)] : tolist([0])

  written = tolist([tostring(terraform_data.table[1].output), "fixed"])

  # "true ?" keeps the type that the module's variable had: map(string).
  routes_by_name = true ? local.by_name : tomap({ key = "" })
}

resource "terraform_data" "route" {
  count = length(local.routes_tables) + length(local.labels) + length(local.numbers) + length(local.written)
  input = [local.routes_tables, "label-${element(local.labels, count.index)}", local.numbers, local.written]
}

resource "terraform_data" "named" {
  for_each = local.routes_by_name
  input    = each.value
}

locals {
  # The other items are there to be waited for.
  ids = [
    { for name, route in terraform_data.named : name => route.id },
    terraform_data.route,
  ][0]
}

resource "terraform_data" "alarm" {
  for_each = local.ids
  input    = each.value
}

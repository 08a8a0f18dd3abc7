resource "terraform_data" "subnet" {
  for_each = toset(["a", "b"])
}

locals {
  ids   = values(terraform_data.subnet)[*].id
  paths = [for id in local.ids : "/subnets/${id}"]
}

resource "terraform_data" "table" {
  for_each = zipmap(keys(terraform_data.subnet), local.ids)
  input    = each.value
}

resource "terraform_data" "parameter" {
  for_each         = { for i, path in local.paths : keys(terraform_data.subnet)[i] => path }
  input            = each.value
  triggers_replace = terraform_data.table[each.key].id
}

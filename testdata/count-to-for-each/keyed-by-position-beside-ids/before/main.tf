resource "terraform_data" "subnet" {
  for_each = toset(["a", "b"])
}

locals {
  ids   = values(terraform_data.subnet)[*].id
  paths = [for id in local.ids : "/subnets/${id}"]
}

resource "terraform_data" "table" {
  count = length(local.ids)
  input = local.ids[count.index]
}

resource "terraform_data" "parameter" {
  for_each         = { for i, path in local.paths : i => path }
  input            = each.value
  triggers_replace = terraform_data.table[each.key].id
}

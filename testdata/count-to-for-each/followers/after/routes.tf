resource "terraform_data" "route_table" {
  for_each = terraform_data.subnet
  input    = { description = "for ${each.value.id}" }
}

resource "terraform_data" "association" {
  for_each = toset(local.cidrs)

  input = {
    subnet_id      = terraform_data.subnet[each.key].id
    route_table_id = terraform_data.route_table[each.key].id
  }
}

resource "terraform_data" "address" {
  for_each = toset(local.cidrs)
}

resource "terraform_data" "nat" {
  for_each = toset(local.cidrs)

  input = {
    allocation_id = terraform_data.address[each.key].id
    subnet_id     = terraform_data.subnet[each.key].id
  }
}

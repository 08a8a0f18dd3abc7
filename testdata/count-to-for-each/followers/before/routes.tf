resource "terraform_data" "route_table" {
  count = length(terraform_data.subnet)
  input = { description = "for ${terraform_data.subnet[count.index].id}" }
}

resource "terraform_data" "association" {
  count = length(local.cidrs)

  input = {
    subnet_id      = element(terraform_data.subnet[*].id, count.index)
    route_table_id = terraform_data.route_table[count.index].id
  }
}

resource "terraform_data" "address" {
  count = length(local.cidrs)
}

resource "terraform_data" "nat" {
  count = length(local.cidrs)

  input = {
    allocation_id = terraform_data.address[count.index].id
    subnet_id     = terraform_data.subnet[count.index].id
  }
}

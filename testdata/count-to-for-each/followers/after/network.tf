locals {
  cidrs      = ["10.0.2.0/24", "10.0.1.0/24", "10.0.3.0/24"]
  subnet_ids = [for cidr in local.cidrs : terraform_data.subnet[cidr].id]
}

resource "terraform_data" "subnet" {
  for_each = toset(local.cidrs)
  input    = { cidr_block = each.value }
}

resource "terraform_data" "flow_log" {
  for_each = terraform_data.subnet
  input    = { subnet_id = each.value.id }
}

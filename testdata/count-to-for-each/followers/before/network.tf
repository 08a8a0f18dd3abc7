locals {
  cidrs      = ["10.0.2.0/24", "10.0.1.0/24", "10.0.3.0/24"]
  subnet_ids = terraform_data.subnet[*].id
}

resource "terraform_data" "subnet" {
  count = length(local.cidrs)
  input = { cidr_block = local.cidrs[count.index] }
}

resource "terraform_data" "flow_log" {
  count = length(local.subnet_ids)
  input = { subnet_id = local.subnet_ids[count.index] }
}

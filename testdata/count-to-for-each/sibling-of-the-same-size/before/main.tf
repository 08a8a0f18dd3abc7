locals {
  subnets  = ["10.0.2.0/24", "10.0.1.0/24"]
  prefixes = []
  size     = max(length(local.subnets), length(local.prefixes))
}

resource "terraform_data" "gateway" {
  count = 1
}

resource "terraform_data" "attachment" {
  count = 0
}

resource "terraform_data" "subnet" {
  count = local.size
  input = { cidr_block = element(local.subnets, count.index) }
}

resource "terraform_data" "propagation" {
  count = local.size
  input = { gateway_id = element(concat(terraform_data.gateway[*].id, terraform_data.attachment[*].id), count.index) }
}

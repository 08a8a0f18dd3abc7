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
  for_each = { for key in local.subnet_keys : key => key }
  input    = { cidr_block = element(local.subnets, index(local.subnet_keys, each.key)) }
}

locals {
  # An instance past the end of the list is keyed by its position.
  subnet_keys = [
    for index in range(local.size) :
    index < length(local.subnets) ? local.subnets[index] : "position-${index}"
  ]
}

resource "terraform_data" "propagation" {
  for_each = { for key in local.subnet_keys : key => key }
  input    = { gateway_id = element(concat(terraform_data.gateway[*].id, terraform_data.attachment[*].id), index(local.subnet_keys, each.key)) }
}

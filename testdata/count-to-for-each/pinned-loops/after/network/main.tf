variable "zones" {}
variable "public_ranges" {}
variable "private_ranges" {}

resource "terraform_data" "public" {
  for_each         = { for range in var.public_ranges : range => range }
  triggers_replace = { cidr_block = each.value, availability_zone = element(var.zones, index(var.public_ranges, each.key)) }
}

resource "terraform_data" "private" {
  for_each         = { for range in var.private_ranges : range => range }
  triggers_replace = { cidr_block = each.value, availability_zone = element(var.zones, index(var.private_ranges, each.key)) }
}

variable "zones" {}
variable "public_ranges" {}
variable "private_ranges" {}

resource "terraform_data" "public" {
  count            = length(var.public_ranges)
  triggers_replace = { cidr_block = var.public_ranges[count.index], availability_zone = element(var.zones, count.index) }
}

resource "terraform_data" "private" {
  count            = length(var.private_ranges)
  triggers_replace = { cidr_block = var.private_ranges[count.index], availability_zone = element(var.zones, count.index) }
}

variable "zones" {}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  for_each          = var.zones
  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = "10.0.${each.value + 10}.0/24"
}

output "vpc_id" {
  value = aws_vpc.main.id
}

output "subnet_ids" {
  value = values(aws_subnet.private)[*].id
}

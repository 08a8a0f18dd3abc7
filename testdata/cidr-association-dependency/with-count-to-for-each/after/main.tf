locals {
  ranges  = ["10.1.0.0/16", "10.2.0.0/16"]
  subnets = ["10.2.0.0/24", "10.1.0.0/24"]
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc_ipv4_cidr_block_association" "extra" {
  for_each   = toset(local.ranges)
  vpc_id     = aws_vpc.main.id
  cidr_block = each.value
}

resource "aws_subnet" "app" {
  for_each   = toset(local.subnets)
  vpc_id     = aws_vpc.main.id
  cidr_block = each.value

  depends_on = [aws_vpc_ipv4_cidr_block_association.extra]

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb" "web" {
  subnets = [for subnet in local.subnets : aws_subnet.app[subnet].id]
}

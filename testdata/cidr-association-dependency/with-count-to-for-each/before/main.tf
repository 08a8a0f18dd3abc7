locals {
  ranges  = ["10.1.0.0/16", "10.2.0.0/16"]
  subnets = ["10.2.0.0/24", "10.1.0.0/24"]
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc_ipv4_cidr_block_association" "extra" {
  count      = length(local.ranges)
  vpc_id     = aws_vpc.main.id
  cidr_block = local.ranges[count.index]
}

resource "aws_subnet" "app" {
  count      = length(local.subnets)
  vpc_id     = aws_vpc.main.id
  cidr_block = local.subnets[count.index]
}

resource "aws_lb" "web" {
  subnets = aws_subnet.app[*].id
}

variable "primary" {}

variable "secondary" {}

resource "aws_vpc" "main" {
  cidr_block = var.primary
}

resource "aws_vpc_ipv4_cidr_block_association" "extra" {
  vpc_id     = aws_vpc.main.id
  cidr_block = var.secondary
}

resource "aws_subnet" "from_variable" {
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(var.primary, 8, 0)
}

resource "aws_subnet" "from_vpc" {
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnets(aws_vpc.main.cidr_block, 8, 8)[1]
}

resource "aws_subnet" "follows" {
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(aws_vpc_ipv4_cidr_block_association.extra.cidr_block, 8, 0)
}

resource "aws_vpc" "other" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "elsewhere" {
  vpc_id     = aws_vpc.other.id
  cidr_block = cidrsubnet(var.secondary, 8, 0)
}

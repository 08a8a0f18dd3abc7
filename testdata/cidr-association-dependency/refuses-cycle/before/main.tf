resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc_ipv4_cidr_block_association" "extra" {
  vpc_id     = aws_subnet.pods.vpc_id
  cidr_block = "10.1.0.0/16"
}

resource "aws_subnet" "pods" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.1.0.0/24"
}

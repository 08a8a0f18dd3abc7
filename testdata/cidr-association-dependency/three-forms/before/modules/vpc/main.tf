resource "aws_vpc" "this" {
  cidr_block = "10.8.0.0/16"
}

resource "aws_vpc_ipv4_cidr_block_association" "this" {
  vpc_id     = aws_vpc.this.id
  cidr_block = "10.9.0.0/16"
}

output "vpc_id" {
  value = aws_vpc.this.id
}

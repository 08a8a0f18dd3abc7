resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc_ipv4_cidr_block_association" "extra" {
  count      = 2
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.${count.index + 1}.0.0/16"
}

resource "aws_subnet" "in_first" {
  vpc_id     = aws_vpc_ipv4_cidr_block_association.extra[0].vpc_id
  cidr_block = "10.1.0.0/24"
}

resource "aws_subnet" "in_second" {
  vpc_id     = aws_vpc_ipv4_cidr_block_association.extra[0].vpc_id
  cidr_block = "10.2.0.0/24"

  depends_on = [aws_vpc_ipv4_cidr_block_association.extra]
}

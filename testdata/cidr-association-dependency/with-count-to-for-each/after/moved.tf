moved {
  from = aws_vpc_ipv4_cidr_block_association.extra[0]
  to   = aws_vpc_ipv4_cidr_block_association.extra["10.1.0.0/16"]
}

moved {
  from = aws_vpc_ipv4_cidr_block_association.extra[1]
  to   = aws_vpc_ipv4_cidr_block_association.extra["10.2.0.0/16"]
}

moved {
  from = aws_subnet.app[0]
  to   = aws_subnet.app["10.2.0.0/24"]
}

moved {
  from = aws_subnet.app[1]
  to   = aws_subnet.app["10.1.0.0/24"]
}

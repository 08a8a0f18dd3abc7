locals {
  zones = {
    us-east-1a = 0
    us-east-1b = 1
  }
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "fixed" {
  for_each          = local.zones
  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = "10.0.${each.value + 10}.0/24"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_vpc_endpoint" "fixed" {
  vpc_id            = aws_vpc.main.id
  service_name      = "com.amazonaws.us-east-1.logs"
  vpc_endpoint_type = "Interface"
  subnet_ids        = values(aws_subnet.fixed)[*].id
}

# tfmod-ignore: subnet-release-order # the control
resource "aws_subnet" "control" {
  for_each          = local.zones
  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = "10.0.${each.value + 20}.0/24"
}

resource "aws_vpc_endpoint" "control" {
  vpc_id            = aws_vpc.main.id
  service_name      = "com.amazonaws.us-east-1.ssm"
  vpc_endpoint_type = "Interface"
  subnet_ids        = values(aws_subnet.control)[*].id
}

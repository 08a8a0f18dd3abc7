locals {
  zones = {
    us-east-1a = 0
    us-east-1b = 1
  }
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "plain" {
  for_each          = local.zones
  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = "10.0.${each.value + 10}.0/24"
}

resource "aws_lb" "network" {
  load_balancer_type = "network"
  subnets            = values(aws_subnet.plain)[*].id
}

resource "aws_autoscaling_group" "per_zone" {
  for_each            = aws_subnet.plain
  vpc_zone_identifier = [each.value.id]
}

resource "aws_subnet" "flagged" {
  for_each          = local.zones
  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = "10.0.${each.value + 20}.0/24"
}

resource "aws_autoscaling_group" "spread" {
  vpc_zone_identifier = values(aws_subnet.flagged)[*].id

  lifecycle {
    create_before_destroy = true
  }
}

variable "name" {
  type = string
}

variable "subnets" {
  type = list(string)
}

variable "rules" {
  type = list(object({ port = number, cidr_block = optional(string) }))
}

locals {
  create = length(var.subnets) > 0 && var.name != ""
  vpc_id = try(aws_vpc.this[0].id, null)
}

resource "aws_vpc" "this" {
  count      = local.create ? 1 : 0
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc_ipv4_cidr_block_association" "pods" {
  vpc_id     = local.vpc_id
  cidr_block = "100.64.0.0/16"
}

resource "aws_subnet" "pods" {
  count      = local.create ? max(length(var.subnets), 1) : 0
  vpc_id     = local.vpc_id
  cidr_block = element(concat(var.subnets, [""]), count.index)
  tags       = { Name = format("%s-pods", var.name) }
}

resource "aws_route_table_association" "pods" {
  count     = length(var.subnets)
  subnet_id = element(aws_subnet.pods[*].id, count.index)
}

resource "aws_security_group" "web" {
  name_prefix = var.name
  vpc_id      = local.vpc_id
}

resource "aws_security_group_rule" "web" {
  count             = length(var.rules)
  security_group_id = aws_security_group.web.id
  from_port         = var.rules[count.index]["port"]
  cidr_blocks       = compact([lookup(var.rules[count.index], "cidr_block", "")])
}

resource "aws_lb" "web" {
  subnets         = aws_subnet.pods[*].id
  security_groups = [aws_security_group.web.id]
}

variable "vpc_id" {}

variable "cidr" {}

data "aws_vpc" "this" {
  id = var.vpc_id
}

data "aws_availability_zones" "all" {}

resource "aws_subnet" "this" {
  vpc_id            = data.aws_vpc.this.id
  cidr_block        = var.cidr
  availability_zone = data.aws_availability_zones.all.names[0]
}

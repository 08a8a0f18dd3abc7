resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc_ipv4_cidr_block_association" "extra" {
  for_each   = toset(["10.1.0.0/16", "10.2.0.0/16"])
  vpc_id     = aws_vpc.main.id
  cidr_block = each.value
}

resource "aws_subnet" "beside" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.2.0.0/24"

  depends_on = [aws_vpc.main] # kept
}

module "pods" {
  source = "./modules/subnet"
  vpc_id = aws_vpc.main.id
  cidr   = "10.1.0.0/24"
}

module "shared" {
  source = "./modules/vpc"
}

resource "aws_subnet" "outside" {
  vpc_id     = module.shared.vpc_id
  cidr_block = "10.9.0.0/24"
}

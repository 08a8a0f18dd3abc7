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

  depends_on = [aws_vpc.main, aws_vpc_ipv4_cidr_block_association.extra] # kept
}

module "pods" {
  source = "./modules/subnet"
  # The value is the first item. The rest are there to be waited for.
  vpc_id = [aws_vpc.main.id, aws_vpc_ipv4_cidr_block_association.extra][0]
  cidr   = "10.1.0.0/24"
}

module "shared" {
  source = "./modules/vpc"
}

resource "aws_subnet" "outside" {
  vpc_id     = module.shared.vpc_id
  cidr_block = "10.9.0.0/24"
}

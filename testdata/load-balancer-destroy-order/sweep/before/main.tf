provider "aws" {
  skip_metadata_api_check = true
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_subnet" "public" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.0.0/24"
}

resource "aws_eks_cluster" "main" {
  name     = "shop"
  role_arn = "arn:aws:iam::123456789012:role/cluster"

  vpc_config {
    subnet_ids = [aws_subnet.public.id]
  }

  lifecycle {
    create_before_destroy = true
    ignore_changes        = all
  }
}

module "addons" {
  source                              = "./eks-blueprints-addons"
  cluster_name                        = aws_eks_cluster.main.name
  enable_aws_load_balancer_controller = true
}

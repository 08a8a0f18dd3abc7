module "vpc" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "~> 6.0"

  cidr             = "10.0.0.0/16"
  azs              = ["us-east-1a", "us-east-1b"]
  public_subnets   = ["10.0.0.0/24", "10.0.1.0/24"]
  private_subnets  = ["10.0.2.0/24", "10.0.3.0/24"]
  database_subnets = ["10.0.4.0/24", "10.0.5.0/24"]
}

module "endpoints" {
  source = "terraform-aws-modules/vpc/aws//modules/vpc-endpoints"

  vpc_id = module.vpc.vpc_id
  endpoints = {
    ssm = {
      service    = "ssm"
      subnet_ids = module.vpc.private_subnets
      tags       = { near = module.vpc.database_subnets[0] }
    }
  }
}

resource "aws_lb" "web" {
  subnets = module.vpc.public_subnets
}

# Creates nothing. Its lifecycle spreads to these subnets, so that they are deleted only once released.
resource "terraform_data" "subnet_release_order" {
  count = 0
  input = [
    module.vpc.private_subnets,
    module.vpc.public_subnets,
  ]

  lifecycle {
    create_before_destroy = true
  }
}

variable "name" {
  default = "shop"
}

module "vpc" {
  source          = "terraform-aws-modules/vpc/aws"
  public_subnets  = ["10.0.0.0/24"]
  private_subnets = ["10.0.1.0/24"]
}

module "eks" {
  source       = "terraform-aws-modules/eks/aws"
  cluster_name = var.name
  subnet_ids   = module.vpc.private_subnets
}

module "addons" {
  source                              = "aws-ia/eks-blueprints-addons/aws"
  cluster_name                        = module.eks.cluster_name
  enable_aws_load_balancer_controller = true
}

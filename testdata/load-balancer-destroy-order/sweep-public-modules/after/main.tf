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
  # The value is the first item. The rest are there to be waited for.
  subnet_ids = [module.vpc.private_subnets, terraform_data.load_balancer_sweep][0]
}

module "addons" {
  source                              = "aws-ia/eks-blueprints-addons/aws"
  cluster_name                        = module.eks.cluster_name
  enable_aws_load_balancer_controller = true
}

# When this is destroyed and the cluster is gone, the script deletes the load balancers, target groups and
# security groups that the cluster left in the VPC.
resource "terraform_data" "load_balancer_sweep" {
  input = {
    SWEEP_CLUSTER_NAME = var.name
    SWEEP_VPC_ARN      = module.vpc.vpc_arn
  }

  provisioner "local-exec" {
    when        = destroy
    interpreter = ["sh"]
    command     = "${path.module}/sweep-load-balancers.sh"
    environment = self.input
  }

  depends_on = [
    module.vpc.public_subnets,
    module.vpc.private_subnets,
    module.vpc.igw_id,
  ]
}

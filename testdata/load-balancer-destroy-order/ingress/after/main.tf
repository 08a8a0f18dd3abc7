module "vpc" {
  source = "terraform-aws-modules/vpc/aws"
}

module "eks" {
  source     = "terraform-aws-modules/eks/aws"
  subnet_ids = module.vpc.private_subnets
}

module "addons" {
  source                              = "aws-ia/eks-blueprints-addons/aws"
  cluster_name                        = module.eks.cluster_name
  enable_aws_load_balancer_controller = true
}

resource "kubernetes_ingress_v1" "web" {
  metadata {
    name = "web"
  }

  spec {
    ingress_class_name = "alb"
  }

  depends_on = [module.addons, module.eks, module.vpc]
}

module "shop" {
  source = "./modules/app"
  # The value is the first item. The rest are there to be waited for.
  name = ["shop", module.addons, module.eks, module.vpc][0]
}

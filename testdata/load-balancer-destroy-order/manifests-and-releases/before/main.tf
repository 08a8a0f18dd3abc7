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

resource "aws_acm_certificate" "web" {
  domain_name = "example.com"
}

resource "kubectl_manifest" "web" {
  yaml_body = <<-YAML
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        alb.ingress.kubernetes.io/certificate-arn: ${aws_acm_certificate.web.arn}
  YAML
}

resource "kubernetes_manifest" "game" {
  manifest = {
    kind = "Service"
    spec = { type = "LoadBalancer" }
  }
}

resource "helm_release" "proxy" {
  chart = "proxy"
  wait  = false

  set {
    name  = "service.type"
    value = "LoadBalancer"
  }
}

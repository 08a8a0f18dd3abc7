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
  name     = local.cluster_name
  role_arn = "arn:aws:iam::123456789012:role/cluster"

  vpc_config {
    subnet_ids = [aws_subnet.public.id]
  }

  lifecycle {
    create_before_destroy = true
    ignore_changes        = all
  }

  depends_on = [terraform_data.load_balancer_sweep]
}

module "addons" {
  source                              = "./eks-blueprints-addons"
  cluster_name                        = aws_eks_cluster.main.name
  enable_aws_load_balancer_controller = true
}

locals {
  cluster_name = "shop"
}

# When this is destroyed and the cluster is gone, the script deletes the load balancers, target groups and
# security groups that the cluster left in the VPC.
resource "terraform_data" "load_balancer_sweep" {
  input = {
    SWEEP_CLUSTER_NAME = local.cluster_name
    SWEEP_VPC_ARN      = aws_vpc.main.arn
  }

  provisioner "local-exec" {
    when        = destroy
    interpreter = ["sh"]
    command     = "${path.module}/sweep-load-balancers.sh"
    environment = self.input
  }

  depends_on = [
    aws_internet_gateway.main,
    aws_subnet.public,
  ]
}

variable "cluster_name" {}
variable "enable_aws_load_balancer_controller" {}

variable "disks" {}

variable "replicas" {}

module "server" {
  source = "./server"
  count  = var.replicas
  names  = var.disks
}

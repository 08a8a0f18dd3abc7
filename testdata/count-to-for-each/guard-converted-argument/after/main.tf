variable "enabled" {}

variable "disks" {
  type = list(string)
}

module "app" {
  source  = "./app"
  enabled = var.enabled
  disks   = var.disks
}

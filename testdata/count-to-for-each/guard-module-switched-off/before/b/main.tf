variable "enabled" {
  type    = bool
  default = false
}

variable "disks" {
  default = ["swap", "data"]
}

module "storage" {
  source = "../storage"
  count  = var.enabled ? 1 : 0
  disks  = var.disks
}

variable "enabled" {
  type    = bool
  default = false
}

module "storage" {
  source = "../storage"
  count  = var.enabled ? 1 : 0
  disks  = ["swap", "data"]
}

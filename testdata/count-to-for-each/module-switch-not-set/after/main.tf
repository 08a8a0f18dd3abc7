variable "enabled" {
  type = bool
}

module "app" {
  source = "./app"
  count  = var.enabled ? 1 : 0
  names  = ["logs", "data"]
}

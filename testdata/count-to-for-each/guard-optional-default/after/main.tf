variable "settings" {
  type = any
}

module "app" {
  source   = "./app"
  settings = var.settings
}

variable "apps" {
  default = { web = 1, api = 2 }
}

module "apps" {
  source = "./apps"

  sizes = var.apps
}

variable "catalog" {
  default = "dev"
}

module "app" {
  source  = "./app"
  catalog = var.catalog
}

variable "catalog" {}

module "server" {
  source   = "./server"
  for_each = toset(["eu", "us"])
  catalog  = var.catalog
}

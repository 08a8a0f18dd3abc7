variable "name" {}

module "label" {
  source = "./label"
  name   = var.name
}

variable "size" {
  default = 2
}

module "a" {
  source = "./modules/store"
  gibs   = var.size
}

variable "password" {
  type      = string
  default   = "secret"
  ephemeral = true
}

module "login" {
  source = "./modules/login"

  password = var.password
}

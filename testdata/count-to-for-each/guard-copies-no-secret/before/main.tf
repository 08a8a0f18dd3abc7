variable "guests" {
  type    = list(object({ name = string, password = string }))
  default = []
}

module "users" {
  source = "./users"
  users  = concat(var.guests, [{ name = "ann", password = "k3J9x2mQ" }])
}

variable "users" {
  default = ["ann", "bob"]
}

module "users" {
  source = "./users"

  enabled = true
  names   = var.users
}

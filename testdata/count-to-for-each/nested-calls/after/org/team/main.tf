variable "name" {
  type = string
}

variable "users" {
  type = list(string)
}

module "user" {
  source   = "./user"
  for_each = toset(var.users)
  name     = "${var.name}-${each.value}"
}

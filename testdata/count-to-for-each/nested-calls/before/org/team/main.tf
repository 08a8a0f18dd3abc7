variable "name" {
  type = string
}

variable "users" {
  type = list(string)
}

module "user" {
  source = "./user"
  count  = length(var.users)
  name   = "${var.name}-${var.users[count.index]}"
}

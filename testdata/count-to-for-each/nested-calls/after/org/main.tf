variable "users" {
  type = list(string)
}

locals {
  teams = ["a", "b"]
}

module "team" {
  source   = "./team"
  for_each = toset(local.teams)
  name     = each.value
  users    = var.users
}

variable "admins" {
  type    = list(string)
  default = ["zoe", "ian"]
}

variable "developers" {
  type    = list(string)
  default = ["ian", "amy", ""]
}

locals {
  teams  = yamldecode(file("${path.module}/teams.yaml"))
  hosts  = csvdecode(file("${path.module}/hosts.csv"))
  grants = setproduct(var.admins, ["read", "write"])
  memberships = flatten([
    for team in local.teams : [for user in team.members : { team = team.name, user = user }]
  ])
}

resource "terraform_data" "user" {
  for_each = toset(local.user_items)
  input    = { name = each.value }
}

locals {
  user_items = distinct(compact(concat(var.admins, var.developers)))
}

resource "terraform_data" "membership" {
  for_each = { for membership in local.memberships : "${membership.team}|${membership.user}" => membership }
  input    = each.value
}

resource "terraform_data" "host" {
  for_each = { for host in local.hosts : host.hostname => host }
  input    = { hostname = each.value.hostname, size = each.value.size }
}

resource "terraform_data" "grant" {
  for_each = { for grant in local.grants : "${grant[0]}|${grant[1]}" => grant }
  input    = { user = each.value[0], role = each.value[1] }
}

output "users" {
  value = [for user in local.user_items : terraform_data.user[user].output.name]
}

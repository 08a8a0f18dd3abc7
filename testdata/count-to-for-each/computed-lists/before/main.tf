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
  count = length(distinct(compact(concat(var.admins, var.developers))))
  input = { name = distinct(compact(concat(var.admins, var.developers)))[count.index] }
}

resource "terraform_data" "membership" {
  count = length(local.memberships)
  input = local.memberships[count.index]
}

resource "terraform_data" "host" {
  count = length(local.hosts)
  input = { hostname = local.hosts[count.index].hostname, size = local.hosts[count.index].size }
}

resource "terraform_data" "grant" {
  count = length(local.grants)
  input = { user = local.grants[count.index][0], role = local.grants[count.index][1] }
}

output "users" {
  value = terraform_data.user[*].output.name
}

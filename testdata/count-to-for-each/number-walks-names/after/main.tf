variable "node_count" {
  type    = number
  default = 2
}

variable "hostnames" {
  type    = list(string)
  default = ["oak", "elm", "birch"]
}

locals {
  roles = ["writer", "reader"]
}

resource "terraform_data" "node" {
  for_each = toset(local.node_keys)
  input    = { hostname = each.value }
}

locals {
  node_keys = slice(var.hostnames, 0, var.node_count)
}

resource "terraform_data" "role" {
  for_each = toset(local.role_keys)
  input    = { name = each.value }
}

locals {
  role_keys = slice(local.roles, 0, 2)
}

output "nodes" {
  value = [for hostname in local.node_keys : terraform_data.node[hostname].output.hostname]
}

output "roles" {
  value = [for role in local.role_keys : terraform_data.role[role].output.name]
}

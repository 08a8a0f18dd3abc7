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
  for_each = toset(local.hostname_keys)
  input    = { hostname = each.value }
}

locals {
  hostname_keys = slice(var.hostnames, 0, var.node_count)
}

resource "terraform_data" "role" {
  for_each = { for key in local.role_keys : key => key }
  input    = { name = element(local.roles, index(local.role_keys, each.key)) }
}

locals {
  # An instance past the end of the list is keyed by its position.
  role_keys = [for index in range(2) : index < length(local.roles) ? local.roles[index] : "position-${index}"]
}

output "nodes" {
  value = [for key in local.hostname_keys : terraform_data.node[key].output.hostname]
}

output "roles" {
  value = [for key in local.role_keys : terraform_data.role[key].output.name]
}

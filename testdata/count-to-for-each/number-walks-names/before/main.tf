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
  count = var.node_count
  input = { hostname = var.hostnames[count.index] }
}

resource "terraform_data" "role" {
  count = 2
  input = { name = element(local.roles, count.index) }
}

output "nodes" {
  value = terraform_data.node[*].output.hostname
}

output "roles" {
  value = terraform_data.role[*].output.name
}

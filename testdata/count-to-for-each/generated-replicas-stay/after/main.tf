variable "workers" {
  default = 2
}

locals {
  names = ["web", "api"]
}

resource "terraform_data" "pool" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

resource "terraform_data" "worker" {
  count = var.workers
  input = element([for name in local.names : terraform_data.pool[name].id], count.index)
}

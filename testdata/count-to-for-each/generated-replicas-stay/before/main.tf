variable "workers" {
  default = 2
}

locals {
  names = ["web", "api"]
}

resource "terraform_data" "pool" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

resource "terraform_data" "worker" {
  count = var.workers
  input = element(terraform_data.pool[*].id, count.index)
}

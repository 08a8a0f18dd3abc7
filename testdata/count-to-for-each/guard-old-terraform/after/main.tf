terraform {
  required_version = "~> 1.3.0"
}

variable "disks" {
  type    = list(string)
  default = ["logs", "data"]
}

resource "terraform_data" "disk" {
  count            = length(var.disks)
  triggers_replace = var.disks[count.index]
}

locals {
  queues = ["mail", "orders"]
}

resource "terraform_data" "queue" {
  for_each         = toset(local.queues)
  triggers_replace = each.value
}

variable "env" {
  type = string
}

variable "queues" {
  default = ["mail", "audit"]
}

locals {
  names = formatlist("%s-%s", var.env, var.queues)
}

resource "terraform_data" "queue" {
  for_each = { for queue in var.queues : queue => queue }
  input    = { name = local.names[index(var.queues, each.key)] }
}

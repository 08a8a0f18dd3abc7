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
  for_each = { for index, queue in var.queues : queue => index }
  input    = { name = local.names[each.value] }
}

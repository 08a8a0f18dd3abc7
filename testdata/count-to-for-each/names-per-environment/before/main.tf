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
  count = length(local.names)
  input = { name = local.names[count.index] }
}

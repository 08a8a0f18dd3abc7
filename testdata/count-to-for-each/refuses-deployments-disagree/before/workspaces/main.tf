locals {
  queues = terraform.workspace == "prod" ? ["audit", "mail"] : ["mail"]
}

resource "terraform_data" "queue" {
  count = length(local.queues)
  input = { name = local.queues[count.index] }
}

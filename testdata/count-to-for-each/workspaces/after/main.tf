locals {
  queues_by_workspace = {
    dev  = ["orders"]
    prod = ["orders", "audit"]
  }
  queues = local.queues_by_workspace[terraform.workspace]
}

resource "terraform_data" "queue" {
  for_each = toset(local.queues)
  input    = { name = "${terraform.workspace}-${each.value}" }
}

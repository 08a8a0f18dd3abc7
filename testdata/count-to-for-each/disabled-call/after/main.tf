module "extra" {
  source = "./extra"

  lifecycle {
    enabled = false
  }
}

locals {
  queues = concat(try(module.extra.queues, []), ["mail", "jobs"])
}

resource "terraform_data" "queue" {
  for_each = toset(local.queues)
  input    = { name = each.value }
}

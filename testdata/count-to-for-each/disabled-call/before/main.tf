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
  count = length(local.queues)
  input = { name = local.queues[count.index] }
}

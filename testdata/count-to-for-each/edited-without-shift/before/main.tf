locals {
  disks  = ["logs", "data"]
  queues = ["orders", "mail", "audit"]
  users  = ["zoe", "ian", "amy"]
}

resource "terraform_data" "disk" {
  count = length(local.disks)
  input = { name = local.disks[count.index] }
}

resource "terraform_data" "queue" {
  count = length(local.queues)
  input = { name = local.queues[count.index] }
}

resource "terraform_data" "user" {
  count = length(local.users)
  input = { name = local.users[count.index] }
}

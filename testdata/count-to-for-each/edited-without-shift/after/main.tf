locals {
  disks  = ["logs", "data", "backup"]
  queues = ["orders", "mail"]
  users  = ["zoe", "ivan", "amy"]
}

resource "terraform_data" "disk" {
  for_each = toset(local.disks)
  input    = { name = each.value }
}

resource "terraform_data" "queue" {
  for_each = toset(local.queues)
  input    = { name = each.value }
}

resource "terraform_data" "user" {
  for_each = toset(local.users)
  input    = { name = each.value }
}

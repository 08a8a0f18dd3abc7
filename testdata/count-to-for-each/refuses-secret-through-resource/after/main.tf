locals {
  disks = ["k3J9x2mQ", "p7Lw4nRt"]
  users = ["ann", "bo"]
}

resource "terraform_data" "disk" {
  count            = length(local.disks)
  triggers_replace = local.disks[count.index]
}

output "disks" {
  value     = terraform_data.disk[*].triggers_replace
  sensitive = true
}

resource "terraform_data" "user" {
  for_each         = toset(local.users)
  triggers_replace = each.value
}

output "logins" {
  value     = [for user in local.users : terraform_data.user[user].id]
  sensitive = true
}

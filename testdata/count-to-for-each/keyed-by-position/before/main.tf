locals {
  users = ["cy", "ann", "bob"]
  disks = [
    { name = "logs", enabled = true },
    { name = "swap", enabled = false },
    { name = "data", enabled = true },
  ]
  disk_map = { for i, disk in local.disks : tostring(i) => disk if disk.enabled }
  sizes    = { logs = 10, data = 20 }
  create   = true
}

resource "terraform_data" "user" {
  for_each         = { for i, user in local.users : i => user }
  triggers_replace = { name = each.value, uid = 1000 + each.key, slot = each.key }
}

resource "terraform_data" "key" {
  for_each         = terraform_data.user
  triggers_replace = each.value.id
}

resource "terraform_data" "login" {
  for_each         = local.create ? { for i, user in local.users : i => user } : {}
  triggers_replace = { name = each.value, user = terraform_data.user[each.key].id }
}

resource "terraform_data" "disk" {
  for_each = local.disk_map
  input    = { name = each.value.name }
}

resource "terraform_data" "quota" {
  for_each = { for name, size in local.sizes : name => size }
  input    = each.value
}

output "users" {
  value = { for i, user in terraform_data.user : i => user.id }
}

output "first_user" {
  value = terraform_data.user["0"].id
}

output "disks" {
  value = [values(terraform_data.disk)[*].id, try(terraform_data.disk[1].id, "none"), terraform_data.disk[2].id]
}

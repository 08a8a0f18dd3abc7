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

locals {
  # An item's number is its position in the pinned list. Keep the items that are gone, and add new ones at the end.
  pinned_users = ["cy", "ann", "bob"]
  user_order   = distinct(concat(local.pinned_users, local.users))
}

resource "terraform_data" "user" {
  for_each         = { for user in local.users : user => user }
  triggers_replace = { name = each.value, uid = 1000 + index(local.user_order, each.key), slot = tostring(index(local.user_order, each.key)) }
}

locals {
  user_by_position = { for index, key in local.users : index => terraform_data.user[key] }
}

resource "terraform_data" "key" {
  for_each         = terraform_data.user
  triggers_replace = each.value.id
}

resource "terraform_data" "login" {
  for_each         = local.create ? { for user in local.users : user => user } : {}
  triggers_replace = { name = each.value, user = terraform_data.user[each.key].id }
}

resource "terraform_data" "disk" {
  for_each = { for disk in local.disks : disk.name => disk if disk.enabled }
  input    = { name = each.value.name }
}

locals {
  disk_by_position = {
    for index, key in local.disks[*].name :
    index => terraform_data.disk[key]
    if contains(keys(terraform_data.disk), key)
  }
}

resource "terraform_data" "quota" {
  for_each = { for name, size in local.sizes : name => size }
  input    = each.value
}

output "users" {
  value = { for i, user in local.user_by_position : i => user.id }
}

output "first_user" {
  value = terraform_data.user[local.users["0"]].id
}

output "disks" {
  value = [values(local.disk_by_position)[*].id, try(local.disk_by_position[1].id, "none"), local.disk_by_position[2].id]
}

locals {
  users = ["cy", "ann", "bob"]
  disks = [{ name = "logs", size = 20 }, { name = "data", size = 50 }]
}

locals {
  # An item's number is its position in the pinned list. Keep the items that are gone, and add new ones at the end.
  pinned_users = ["cy", "ann", "bob"]
  user_order   = distinct(concat(local.pinned_users, local.users))
}

resource "terraform_data" "login" {
  for_each = {
    for user in local.users :
    user => { name = user, port = 9000 + index(local.user_order, user) }
  }

  triggers_replace = each.value
}

locals {
  login_by_position = { for index, key in local.users : index => terraform_data.login[key] }
}

resource "terraform_data" "key" {
  for_each = terraform_data.login

  triggers_replace = each.value.id
}

resource "terraform_data" "home" {
  for_each = { for user in local.users : user => {
    # The owner
    name = user
    path = "/home/${user}"
  } }

  triggers_replace = { name = each.value.name, path = each.value.path, uid = 1000 + index(local.user_order, each.key), tag = each.key }
}

resource "terraform_data" "disk" {
  for_each = { for at, disk in local.disks : disk.name => merge(disk, { is_boot = at == 0 }) }

  input = each.value
}

output "ports" {
  value = [for login in local.login_by_position : login.triggers_replace.port]
}

locals {
  users = ["cy", "ann", "bob"]
  disks = [{ name = "logs", size = 20 }, { name = "data", size = 50 }]
}

resource "terraform_data" "login" {
  for_each = { for i, user in local.users : i => { name = user, port = 9000 + i } }

  triggers_replace = each.value
}

resource "terraform_data" "key" {
  for_each = terraform_data.login

  triggers_replace = each.value.id
}

resource "terraform_data" "home" {
  for_each = {
    for idx, user in local.users : idx => {
      # The owner
      name = user
      path = "/home/${user}"
    }
  }

  triggers_replace = { name = each.value.name, path = each.value.path, uid = 1000 + each.key, tag = local.users[each.key] }
}

resource "terraform_data" "disk" {
  for_each = { for at, disk in local.disks : tostring(at) => merge(disk, { is_boot = at == 0 }) }

  input = each.value
}

output "ports" {
  value = [for login in terraform_data.login : login.triggers_replace.port]
}

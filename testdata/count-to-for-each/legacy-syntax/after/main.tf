variable "users" {
  default = [
    { name = "maria", shell = "/bin/zsh" },
    { name = "deploy" },
  ]
}

variable "groups" {
  default = ["wheel", "audit"]
}

variable "quotas" {
  default = { wheel = 10 }
}

resource "terraform_data" "user" {
  for_each = { for user in var.users : user.name => user }

  input = {
    name = "${lookup(each.value, "name")}"
    shell = "${lookup(each.value, "shell", "/bin/sh")}"
  }
}

resource "terraform_data" "group" {
  for_each = toset(var.groups)

  input = {
    name = "${each.value}"
    quota = "${lookup(var.quotas, each.value, 1)}"
  }
}

resource "terraform_data" "key" {
  for_each = { for user in var.users : user.name => user }
  input    = "${terraform_data.user[each.key].id}"
}

output "user_ids" {
  value = "${join(",", [for user in var.users : terraform_data.user[user.name].id])}"
}

output "first_group" {
  value = "${terraform_data.group[var.groups[0]].id}"
}

output "second_group" {
  value = "${terraform_data.group[var.groups[1]].id}"
}

output "padded" {
  value = "${element(concat([for group in var.groups : terraform_data.group[group].id], [""]), 0)}"
}

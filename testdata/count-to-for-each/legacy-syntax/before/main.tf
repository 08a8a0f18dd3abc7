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
  count = "${length(var.users)}"

  input = {
    name = "${lookup(var.users[count.index], "name")}"
    shell = "${lookup(var.users[count.index], "shell", "/bin/sh")}"
  }
}

resource "terraform_data" "group" {
  count = "${length(var.groups)}"

  input = {
    name = "${element(var.groups, count.index)}"
    quota = "${lookup(var.quotas, element(var.groups, count.index), 1)}"
  }
}

resource "terraform_data" "key" {
  count = "${length(var.users)}"
  input = "${element(terraform_data.user.*.id, count.index)}"
}

output "user_ids" {
  value = "${join(",", terraform_data.user.*.id)}"
}

output "first_group" {
  value = "${terraform_data.group.0.id}"
}

output "second_group" {
  value = "${terraform_data.group.*.id[1]}"
}

output "padded" {
  value = "${element(concat(terraform_data.group.*.id, [""]), 0)}"
}

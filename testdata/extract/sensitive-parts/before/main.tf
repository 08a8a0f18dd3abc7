variable "password" {
  default   = "secret"
  sensitive = true
}

locals {
  users = { ann = { name = "Ann", password = var.password } }
}

resource "terraform_data" "key" {
  count = 2
  input = var.password
}

resource "terraform_data" "user" {
  for_each = local.users
  input    = each.value
}

resource "terraform_data" "copy" {
  count = length(terraform_data.key)
  input = terraform_data.key[count.index].input
}

resource "terraform_data" "login" {
  for_each = toset(keys(terraform_data.user))
  input    = [terraform_data.user[each.key].input, length(terraform_data.copy), keys(local.users)]
}

output "name" {
  value = terraform_data.user["ann"].input.name
}

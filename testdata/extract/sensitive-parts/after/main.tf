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

module "users" {
  source = "./modules/users"

  key_inputs = terraform_data.key[*].input
  users      = local.users
}

resource "terraform_data" "login" {
  for_each = toset(keys(module.users.user_inputs))
  input    = [module.users.user_inputs[each.key], length(module.users.copies), keys(local.users)]
}

output "name" {
  value = module.users.user_inputs["ann"].name
}

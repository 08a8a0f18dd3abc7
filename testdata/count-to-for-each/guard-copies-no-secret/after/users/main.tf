variable "users" {}

resource "terraform_data" "user" {
  for_each         = { for user in var.users : user.name => user }
  triggers_replace = each.value.name
  input            = each.value.password
}

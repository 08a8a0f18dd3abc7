variable "users" {}

resource "terraform_data" "user" {
  count            = length(var.users)
  triggers_replace = var.users[count.index].name
  input            = var.users[count.index].password
}

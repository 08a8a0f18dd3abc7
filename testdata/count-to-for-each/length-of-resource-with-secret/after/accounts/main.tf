variable "names" {
  type = list(string)
}

variable "token" {
  sensitive = true
}

resource "terraform_data" "login" {
  for_each         = toset(var.names)
  input            = var.token
  triggers_replace = each.value
}

resource "terraform_data" "session" {
  for_each = terraform_data.login
  input    = each.value.input
}

locals {
  logs = ["access", "error"]
}

resource "terraform_data" "log" {
  for_each = toset(length(terraform_data.login) > 0 ? local.logs : [])
  input    = { name = each.value }
}

variable "names" {
  type = list(string)
}

variable "token" {
  sensitive = true
}

resource "terraform_data" "login" {
  count            = length(var.names)
  input            = var.token
  triggers_replace = var.names[count.index]
}

resource "terraform_data" "session" {
  count = length(terraform_data.login)
  input = terraform_data.login[count.index].input
}

locals {
  logs = ["access", "error"]
}

resource "terraform_data" "log" {
  count = length(terraform_data.login) > 0 ? length(local.logs) : 0
  input = { name = local.logs[count.index] }
}

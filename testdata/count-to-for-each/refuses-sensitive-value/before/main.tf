variable "logins" {
  type      = list(string)
  sensitive = true
}

variable "token" {
  type      = string
  sensitive = true
}

locals {
  hooks = ["push", "release"]
}

resource "terraform_data" "login" {
  count = length(var.logins)
  input = { name = var.logins[count.index] }
}

resource "terraform_data" "hook" {
  count = var.token != "" ? length(local.hooks) : 0
  input = { name = local.hooks[count.index] }
}

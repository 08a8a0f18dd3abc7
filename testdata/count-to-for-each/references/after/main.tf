variable "names" {
  type    = list(string)
  default = ["web", "api", "cron"]
}

variable "leader" {
  type    = number
  default = 1
}

resource "terraform_data" "app" {
  for_each = toset(var.names)
  input    = { name = each.value }
}

locals {
  app_ids = [for name in var.names : terraform_data.app[name].id]
}

resource "terraform_data" "replica" {
  count = 4
  input = element(local.app_ids, count.index)
}

resource "terraform_data" "dashboard" {
  for_each = { for app in terraform_data.app : app.input.name => app.id }
  input    = each.value
}

check "first_app" {
  assert {
    condition     = terraform_data.app[var.names[0]].input.name == "web"
    error_message = "The web app comes first."
  }
}

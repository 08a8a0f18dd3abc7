variable "names" {
  type    = list(string)
  default = ["web", "api", "cron"]
}

variable "leader" {
  type    = number
  default = 1
}

resource "terraform_data" "app" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}

resource "terraform_data" "replica" {
  count = 4
  input = element(terraform_data.app[*].id, count.index)
}

resource "terraform_data" "dashboard" {
  for_each = { for app in terraform_data.app : app.input.name => app.id }
  input    = each.value
}

check "first_app" {
  assert {
    condition     = terraform_data.app[0].input.name == "web"
    error_message = "The web app comes first."
  }
}

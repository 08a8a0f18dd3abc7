variable "sizes" {
  type = map(number)
}

variable "shared" {
  default   = "hunter2"
  sensitive = true
}

locals {
  apps = { for name, size in var.sizes : name => { size = size, login = var.shared } }
}

resource "terraform_data" "app" {
  for_each = local.apps
  input    = { name = each.key }
}

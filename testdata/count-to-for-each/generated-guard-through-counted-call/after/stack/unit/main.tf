variable "name" {}

variable "roles" {
  default = ["write", "read"]
}

resource "terraform_data" "this" {
  input = { name = var.name }
}

resource "terraform_data" "grant" {
  for_each = toset(var.roles)
  input    = { role = each.value }
}

output "id" {
  value = terraform_data.this.id
}

variable "name" {}

variable "roles" {
  default = ["write", "read"]
}

resource "terraform_data" "this" {
  input = { name = var.name }
}

resource "terraform_data" "grant" {
  count = length(var.roles)
  input = { role = var.roles[count.index] }
}

output "id" {
  value = terraform_data.this.id
}

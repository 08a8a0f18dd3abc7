variable "service_id" {}

variable "roles" {
  default = ["write", "read"]
}

resource "terraform_data" "grant" {
  for_each = toset(var.roles)
  input    = { role = each.value, service_id = var.service_id }
}

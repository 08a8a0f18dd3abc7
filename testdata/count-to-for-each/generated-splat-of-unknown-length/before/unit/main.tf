variable "service_id" {}

variable "roles" {
  default = ["write", "read"]
}

resource "terraform_data" "grant" {
  count = length(var.roles)
  input = { role = var.roles[count.index], service_id = var.service_id }
}

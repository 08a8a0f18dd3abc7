variable "name" {}

resource "terraform_data" "site" {
  input = var.name
}

locals {
  name = "logs"
}

resource "terraform_data" "bucket" {
  input = "${local.name}-${var.region}"
}

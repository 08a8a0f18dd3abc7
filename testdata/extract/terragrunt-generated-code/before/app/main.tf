locals {
  region = "eu-west-1"
  name   = "logs"
}

resource "terraform_data" "bucket" {
  input = "${local.name}-${local.region}"
}

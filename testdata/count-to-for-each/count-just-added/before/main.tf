locals {
  names = ["logs", "assets"]
}

resource "terraform_data" "bucket" {
  input = { name = "logs" }
}

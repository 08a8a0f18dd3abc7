resource "terraform_data" "account" {}

resource "terraform_data" "bucket" {
  input = terraform_data.account.id
}

data "terraform_remote_state" "network" {
  backend    = "local"
  depends_on = [terraform_data.bucket]
}

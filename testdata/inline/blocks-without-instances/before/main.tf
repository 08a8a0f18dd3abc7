variable "is_public" {
  default = false
}

resource "terraform_data" "account" {}

module "app" {
  source  = "./app"
  zones   = []
  account = terraform_data.account
  size    = 3
}

resource "terraform_data" "record" {
  count = var.is_public ? 1 : 0
  input = "https://${module.app.domain}"
}

module "a" {
  source = "./server"
}

module "b" {
  source = "./server"
}

resource "terraform_data" "disk" {}

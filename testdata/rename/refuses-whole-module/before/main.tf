module "store" {
  source = "./store"
}

resource "terraform_data" "all" {
  input = jsonencode(module.store)
}

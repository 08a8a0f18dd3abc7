module "accounts" {
  source = "./accounts"
  names  = ["ann", "bob"]
  token  = "example"
}

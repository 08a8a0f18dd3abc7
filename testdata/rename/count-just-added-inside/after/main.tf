module "web" {
  source = "./app"
}

module "web" {
  source = "./service"
  names  = ["web"]
}

module "api" {
  source = "./service"
  names  = ["api"]
}

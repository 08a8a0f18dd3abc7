module "web" {
  source = "./app"
}

removed {
  from = module.web.terraform_data.cache

  lifecycle {
    destroy = false
  }
}

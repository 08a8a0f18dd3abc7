module "web" {
  source = "./app"
  count  = 2
}

moved {
  from = module.app
  to   = module.app[0]
}

moved {
  from = terraform_data.server
  to   = module.app[0].terraform_data.server
}

removed {
  from = module.web.terraform_data.cache

  lifecycle {
    destroy = false
  }
}

output "ids" {
  value      = module.web[*].id
  depends_on = [module.web]
}

moved {
  from = module.routes.terraform_data.route
  to   = terraform_data.route
}

moved {
  from = module.routes.terraform_data.named
  to   = terraform_data.named
}

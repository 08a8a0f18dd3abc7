moved {
  from = module.app.terraform_data.subnet
  to   = terraform_data.subnet
}

moved {
  from = module.app.terraform_data.server
  to   = terraform_data.server
}

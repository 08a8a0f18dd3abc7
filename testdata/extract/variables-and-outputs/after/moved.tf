moved {
  from = terraform_data.subnet
  to   = module.network.terraform_data.subnet
}

moved {
  from = terraform_data.gateway
  to   = module.network.terraform_data.gateway
}

moved {
  from = terraform_data.route
  to   = module.network.terraform_data.route
}

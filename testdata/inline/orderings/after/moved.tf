moved {
  from = module.network.terraform_data.vpc
  to   = terraform_data.vpc
}

moved {
  from = module.network.terraform_data.range
  to   = terraform_data.range
}

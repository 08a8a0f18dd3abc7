moved {
  from = terraform_data.old
  to   = module.network.terraform_data.vpc
}

moved {
  from = module.network.terraform_data.vpc
  to   = terraform_data.vpc
}

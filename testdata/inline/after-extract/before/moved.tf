moved {
  from = terraform_data.old
  to   = terraform_data.vpc
}

moved {
  from = terraform_data.vpc
  to   = module.network.terraform_data.vpc
}

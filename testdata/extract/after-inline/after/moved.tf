moved {
  from = terraform_data.vpc
  to   = module.network.terraform_data.vpc
}

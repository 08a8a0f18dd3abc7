moved {
  from = module.network.terraform_data.vpc
  to   = terraform_data.vpc
}

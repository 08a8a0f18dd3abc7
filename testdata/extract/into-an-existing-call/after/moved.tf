moved {
  from = terraform_data.subnet
  to   = module.network.terraform_data.subnet
}

moved {
  from = module.network.terraform_data.subnet
  to   = terraform_data.subnet
}

moved {
  from = module.network.terraform_data.log
  to   = terraform_data.log
}

moved {
  from = module.network.terraform_data.this
  to   = terraform_data.network
}

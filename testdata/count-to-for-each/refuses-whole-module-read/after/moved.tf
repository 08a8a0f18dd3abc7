moved {
  from = module.network.terraform_data.subnet[0]
  to   = module.network.terraform_data.subnet["b"]
}

moved {
  from = module.network.terraform_data.subnet[1]
  to   = module.network.terraform_data.subnet["a"]
}

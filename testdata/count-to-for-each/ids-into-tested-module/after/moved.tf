moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["web"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["db"]
}

moved {
  from = module.routes.terraform_data.association[0]
  to   = module.routes.terraform_data.association["web"]
}

moved {
  from = module.routes.terraform_data.association[1]
  to   = module.routes.terraform_data.association["db"]
}

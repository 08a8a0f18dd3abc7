moved {
  from = terraform_data.mount[0]
  to   = terraform_data.mount["10.0.2.0/24"]
}

moved {
  from = terraform_data.mount[1]
  to   = terraform_data.mount["10.0.1.0/24"]
}

moved {
  from = module.network.terraform_data.subnet[0]
  to   = module.network.terraform_data.subnet["10.0.2.0/24"]
}

moved {
  from = module.network.terraform_data.subnet[1]
  to   = module.network.terraform_data.subnet["10.0.1.0/24"]
}

moved {
  from = module.routes.terraform_data.association[0]
  to   = module.routes.terraform_data.association["10.0.2.0/24"]
}

moved {
  from = module.routes.terraform_data.association[1]
  to   = module.routes.terraform_data.association["10.0.1.0/24"]
}

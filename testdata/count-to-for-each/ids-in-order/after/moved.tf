moved {
  from = module.cluster.terraform_data.node[0]
  to   = module.cluster.terraform_data.node["eu-west-1b"]
}

moved {
  from = module.cluster.terraform_data.node[1]
  to   = module.cluster.terraform_data.node["eu-west-1a"]
}

moved {
  from = terraform_data.route[0]
  to   = terraform_data.route["eu-west-1b"]
}

moved {
  from = terraform_data.route[1]
  to   = terraform_data.route["eu-west-1a"]
}

moved {
  from = module.network.terraform_data.subnet[0]
  to   = module.network.terraform_data.subnet["eu-west-1b"]
}

moved {
  from = module.network.terraform_data.subnet[1]
  to   = module.network.terraform_data.subnet["eu-west-1a"]
}

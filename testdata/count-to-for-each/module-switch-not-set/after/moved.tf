moved {
  from = module.app[0].terraform_data.disk[0]
  to   = module.app[0].terraform_data.disk["logs"]
}

moved {
  from = module.app[0].terraform_data.disk[1]
  to   = module.app[0].terraform_data.disk["data"]
}

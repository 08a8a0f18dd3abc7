moved {
  from = module.storage.terraform_data.disk[0]
  to   = module.storage.terraform_data.disk["logs"]
}

moved {
  from = module.storage.terraform_data.disk[1]
  to   = module.storage.terraform_data.disk["data"]
}

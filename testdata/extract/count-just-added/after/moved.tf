moved {
  from = terraform_data.disk
  to   = module.storage.terraform_data.disk
}

moved {
  from = module.storage.terraform_data.disk
  to   = module.storage.terraform_data.disk[0]
}

moved {
  from = module.disk
  to   = module.storage.module.disk
}

moved {
  from = terraform_data.copy
  to   = module.storage.terraform_data.copy
}

moved {
  from = module.app.terraform_data.settings
  to   = terraform_data.settings
}

moved {
  from = module.app.terraform_data.zone
  to   = terraform_data.zone
}

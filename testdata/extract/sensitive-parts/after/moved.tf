moved {
  from = terraform_data.user
  to   = module.users.terraform_data.user
}

moved {
  from = terraform_data.copy
  to   = module.users.terraform_data.copy
}

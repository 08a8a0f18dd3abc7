moved {
  from = terraform_data.login
  to   = module.login.terraform_data.login
}

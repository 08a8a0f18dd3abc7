moved {
  from = module.accounts.terraform_data.login[0]
  to   = module.accounts.terraform_data.login["ann"]
}

moved {
  from = module.accounts.terraform_data.login[1]
  to   = module.accounts.terraform_data.login["bob"]
}

moved {
  from = module.accounts.terraform_data.session[0]
  to   = module.accounts.terraform_data.session["ann"]
}

moved {
  from = module.accounts.terraform_data.session[1]
  to   = module.accounts.terraform_data.session["bob"]
}

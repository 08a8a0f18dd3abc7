moved {
  from = terraform_data.web-a-1
  to   = terraform_data.web_a_1
}

moved {
  from = module.my-app
  to   = module.my_app
}

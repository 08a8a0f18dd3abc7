moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["eu-west-1c"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["eu-west-1a"]
}

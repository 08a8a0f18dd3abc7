moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["eu-west-1c"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["eu-west-1a"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["eu-west-1b"]
}

moved {
  from = terraform_data.rule[0]
  to   = terraform_data.rule["static"]
}

moved {
  from = terraform_data.rule[1]
  to   = terraform_data.rule["api"]
}

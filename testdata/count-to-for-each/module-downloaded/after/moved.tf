moved {
  from = terraform_data.replica[0]
  to   = terraform_data.replica["eu-west-1"]
}

moved {
  from = terraform_data.replica[1]
  to   = terraform_data.replica["eu-central-1"]
}

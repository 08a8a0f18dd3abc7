moved {
  from = terraform_data.log[0]
  to   = terraform_data.log["access"]
}

moved {
  from = terraform_data.log[1]
  to   = terraform_data.log["error"]
}

moved {
  from = terraform_data.service["0"]
  to   = terraform_data.service["web"]
}

moved {
  from = terraform_data.service["1"]
  to   = terraform_data.service["api"]
}

moved {
  from = terraform_data.service["2"]
  to   = terraform_data.service["db"]
}

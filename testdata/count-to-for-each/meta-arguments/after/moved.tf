moved {
  from = terraform_data.config[0]
  to   = terraform_data.config["web"]
}

moved {
  from = terraform_data.config[1]
  to   = terraform_data.config["api"]
}

moved {
  from = terraform_data.service[0]
  to   = terraform_data.service["web"]
}

moved {
  from = terraform_data.service[1]
  to   = terraform_data.service["api"]
}

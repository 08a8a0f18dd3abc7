moved {
  from = terraform_data.app[0]
  to   = terraform_data.app["web"]
}

moved {
  from = terraform_data.app[1]
  to   = terraform_data.app["api"]
}

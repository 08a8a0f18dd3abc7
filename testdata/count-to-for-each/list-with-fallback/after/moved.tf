moved {
  from = terraform_data.app[0]
  to   = terraform_data.app["web"]
}

moved {
  from = terraform_data.app[1]
  to   = terraform_data.app["api"]
}

moved {
  from = terraform_data.zone[0]
  to   = terraform_data.zone["b"]
}

moved {
  from = terraform_data.zone[1]
  to   = terraform_data.zone["a"]
}

moved {
  from = terraform_data.log[0]
  to   = terraform_data.log["web"]
}

moved {
  from = terraform_data.log[1]
  to   = terraform_data.log["api"]
}

moved {
  from = terraform_data.app[0]
  to   = terraform_data.app["web"]
}

moved {
  from = terraform_data.app[1]
  to   = terraform_data.app["api"]
}

moved {
  from = terraform_data.token[0]
  to   = terraform_data.token["web"]
}

moved {
  from = terraform_data.token[1]
  to   = terraform_data.token["api"]
}

moved {
  from = terraform_data.login[0]
  to   = terraform_data.login["web"]
}

moved {
  from = terraform_data.login[1]
  to   = terraform_data.login["api"]
}

moved {
  from = terraform_data.pool[0]
  to   = terraform_data.pool["web"]
}

moved {
  from = terraform_data.pool[1]
  to   = terraform_data.pool["api"]
}

moved {
  from = terraform_data.gateway[0]
  to   = terraform_data.gateway["a"]
}

moved {
  from = terraform_data.gateway[1]
  to   = terraform_data.gateway["b"]
}

moved {
  from = terraform_data.gateway[2]
  to   = terraform_data.gateway["c"]
}

moved {
  from = terraform_data.route[0]
  to   = terraform_data.route["a"]
}

moved {
  from = terraform_data.route[1]
  to   = terraform_data.route["b"]
}

moved {
  from = terraform_data.route[2]
  to   = terraform_data.route["c"]
}

moved {
  from = terraform_data.backup_route[0]
  to   = terraform_data.backup_route["a"]
}

moved {
  from = terraform_data.backup_route[1]
  to   = terraform_data.backup_route["b"]
}

moved {
  from = terraform_data.backup_route[2]
  to   = terraform_data.backup_route["c"]
}

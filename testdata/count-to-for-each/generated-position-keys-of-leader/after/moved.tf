moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["logs"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["data"]
}

moved {
  from = terraform_data.backup["0"]
  to   = terraform_data.backup["logs"]
}

moved {
  from = terraform_data.backup["1"]
  to   = terraform_data.backup["data"]
}

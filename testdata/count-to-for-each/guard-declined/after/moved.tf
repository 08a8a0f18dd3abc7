moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["logs"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["data"]
}

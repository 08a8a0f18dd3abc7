moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["maria"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["deploy"]
}

moved {
  from = terraform_data.key[0]
  to   = terraform_data.key["maria"]
}

moved {
  from = terraform_data.key[1]
  to   = terraform_data.key["deploy"]
}

moved {
  from = terraform_data.group[0]
  to   = terraform_data.group["wheel"]
}

moved {
  from = terraform_data.group[1]
  to   = terraform_data.group["audit"]
}

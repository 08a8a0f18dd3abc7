moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["carol"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["alice"]
}

moved {
  from = terraform_data.user[2]
  to   = terraform_data.user["bob"]
}

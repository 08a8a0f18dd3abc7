moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["10.0.0.0/24"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["10.0.1.0/24"]
}

moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["user0"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["user1"]
}

moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["10.0.3.0/24"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["10.0.1.0/24"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["10.0.2.0/24"]
}

moved {
  from = terraform_data.target_group[0]
  to   = terraform_data.target_group["web"]
}

moved {
  from = terraform_data.target_group[1]
  to   = terraform_data.target_group["api"]
}

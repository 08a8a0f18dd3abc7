moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["10.0.2.0/24"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["10.0.1.0/24"]
}

moved {
  from = terraform_data.propagation[0]
  to   = terraform_data.propagation["10.0.2.0/24"]
}

moved {
  from = terraform_data.propagation[1]
  to   = terraform_data.propagation["10.0.1.0/24"]
}

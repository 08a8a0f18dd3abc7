moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["b"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["a"]
}

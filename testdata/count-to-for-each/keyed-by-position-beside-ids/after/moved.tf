moved {
  from = terraform_data.table[0]
  to   = terraform_data.table["a"]
}

moved {
  from = terraform_data.table[1]
  to   = terraform_data.table["b"]
}

moved {
  from = terraform_data.parameter["0"]
  to   = terraform_data.parameter["a"]
}

moved {
  from = terraform_data.parameter["1"]
  to   = terraform_data.parameter["b"]
}

moved {
  from = terraform_data.table[0]
  to   = terraform_data.table["b"]
}

moved {
  from = terraform_data.table[1]
  to   = terraform_data.table["a"]
}

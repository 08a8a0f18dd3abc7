moved {
  from = terraform_data.link[0]
  to   = terraform_data.link["network"]
}

moved {
  from = terraform_data.link[1]
  to   = terraform_data.link["dns"]
}

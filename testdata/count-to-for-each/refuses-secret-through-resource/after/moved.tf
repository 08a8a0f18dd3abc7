moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["ann"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["bo"]
}

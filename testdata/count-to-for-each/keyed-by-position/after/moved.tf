moved {
  from = terraform_data.user["0"]
  to   = terraform_data.user["cy"]
}

moved {
  from = terraform_data.user["1"]
  to   = terraform_data.user["ann"]
}

moved {
  from = terraform_data.user["2"]
  to   = terraform_data.user["bob"]
}

moved {
  from = terraform_data.key["0"]
  to   = terraform_data.key["cy"]
}

moved {
  from = terraform_data.key["1"]
  to   = terraform_data.key["ann"]
}

moved {
  from = terraform_data.key["2"]
  to   = terraform_data.key["bob"]
}

moved {
  from = terraform_data.login["0"]
  to   = terraform_data.login["cy"]
}

moved {
  from = terraform_data.login["1"]
  to   = terraform_data.login["ann"]
}

moved {
  from = terraform_data.login["2"]
  to   = terraform_data.login["bob"]
}

moved {
  from = terraform_data.disk["0"]
  to   = terraform_data.disk["logs"]
}

moved {
  from = terraform_data.disk["1"]
  to   = terraform_data.disk["swap"]
}

moved {
  from = terraform_data.disk["2"]
  to   = terraform_data.disk["data"]
}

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
  from = terraform_data.home["0"]
  to   = terraform_data.home["cy"]
}

moved {
  from = terraform_data.home["1"]
  to   = terraform_data.home["ann"]
}

moved {
  from = terraform_data.home["2"]
  to   = terraform_data.home["bob"]
}

moved {
  from = terraform_data.disk["0"]
  to   = terraform_data.disk["logs"]
}

moved {
  from = terraform_data.disk["1"]
  to   = terraform_data.disk["data"]
}

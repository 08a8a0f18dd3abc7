moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["zoe"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["ian"]
}

moved {
  from = terraform_data.user[2]
  to   = terraform_data.user["amy"]
}

moved {
  from = terraform_data.access_key[0]
  to   = terraform_data.access_key["zoe"]
}

moved {
  from = terraform_data.access_key[1]
  to   = terraform_data.access_key["ian"]
}

moved {
  from = terraform_data.access_key[2]
  to   = terraform_data.access_key["amy"]
}

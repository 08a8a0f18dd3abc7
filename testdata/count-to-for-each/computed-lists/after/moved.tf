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
  from = terraform_data.membership[0]
  to   = terraform_data.membership["platform-zoe"]
}

moved {
  from = terraform_data.membership[1]
  to   = terraform_data.membership["platform-ian"]
}

moved {
  from = terraform_data.membership[2]
  to   = terraform_data.membership["apps-ian"]
}

moved {
  from = terraform_data.host[0]
  to   = terraform_data.host["relay"]
}

moved {
  from = terraform_data.host[1]
  to   = terraform_data.host["build"]
}

moved {
  from = terraform_data.grant[0]
  to   = terraform_data.grant["zoe-read"]
}

moved {
  from = terraform_data.grant[1]
  to   = terraform_data.grant["zoe-write"]
}

moved {
  from = terraform_data.grant[2]
  to   = terraform_data.grant["ian-read"]
}

moved {
  from = terraform_data.grant[3]
  to   = terraform_data.grant["ian-write"]
}

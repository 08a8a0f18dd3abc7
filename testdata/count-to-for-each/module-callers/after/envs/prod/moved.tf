moved {
  from = module.team["ops"].terraform_data.user[0]
  to   = module.team["ops"].terraform_data.user["ian"]
}

moved {
  from = module.team["ops"].terraform_data.user[1]
  to   = module.team["ops"].terraform_data.user["amy"]
}

moved {
  from = module.team["data"].terraform_data.user[0]
  to   = module.team["data"].terraform_data.user["raj"]
}

moved {
  from = module.auditors[0].terraform_data.user[0]
  to   = module.auditors[0].terraform_data.user["kim"]
}

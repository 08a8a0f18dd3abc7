moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["logs"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["data"]
}

moved {
  from = terraform_data.disk[2]
  to   = terraform_data.disk["cache"]
}

moved {
  from = module.backup[0]
  to   = module.backup["logs"]
}

moved {
  from = module.backup[1]
  to   = module.backup["data"]
}

moved {
  from = module.backup[2]
  to   = module.backup["cache"]
}

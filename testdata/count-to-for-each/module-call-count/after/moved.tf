moved {
  from = module.service[0]
  to   = module.service["web"]
}

moved {
  from = module.service[1]
  to   = module.service["api"]
}

moved {
  from = terraform_data.dns[0]
  to   = terraform_data.dns["web"]
}

moved {
  from = terraform_data.dns[1]
  to   = terraform_data.dns["api"]
}

moved {
  from = module.service["web"].terraform_data.listener[0]
  to   = module.service["web"].terraform_data.listener["443"]
}

moved {
  from = module.service["web"].terraform_data.listener[1]
  to   = module.service["web"].terraform_data.listener["80"]
}

moved {
  from = module.service["api"].terraform_data.listener[0]
  to   = module.service["api"].terraform_data.listener["8443"]
}

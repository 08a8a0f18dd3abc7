moved {
  from = module.system.terraform_data.queue[0]
  to   = module.system.terraform_data.queue["dead-letter"]
}

moved {
  from = module.system.terraform_data.queue[1]
  to   = module.system.terraform_data.queue["audit"]
}

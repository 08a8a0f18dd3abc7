moved {
  from = module.platform.module.app.terraform_data.queue[0]
  to   = module.platform.module.app.terraform_data.queue["app-orders"]
}

moved {
  from = module.platform.module.app.terraform_data.queue[1]
  to   = module.platform.module.app.terraform_data.queue["app-mail"]
}

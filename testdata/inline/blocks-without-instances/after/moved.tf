removed {
  from = module.app.terraform_data.old

  lifecycle {
    destroy = false
  }
}

moved {
  from = module.app.terraform_data.backup
  to   = terraform_data.backup
}

moved {
  from = module.app.terraform_data.server
  to   = terraform_data.server
}

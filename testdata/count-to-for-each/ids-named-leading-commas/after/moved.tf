moved {
  from = module.leading.terraform_data.attachment[0]
  to   = module.leading.terraform_data.attachment["read"]
}

moved {
  from = module.leading.terraform_data.attachment[1]
  to   = module.leading.terraform_data.attachment["write"]
}

moved {
  from = module.leading.terraform_data.attachment[2]
  to   = module.leading.terraform_data.attachment["audit"]
}

moved {
  from = module.hanging.terraform_data.attachment[0]
  to   = module.hanging.terraform_data.attachment["read"]
}

moved {
  from = module.hanging.terraform_data.attachment[1]
  to   = module.hanging.terraform_data.attachment["write"]
}

moved {
  from = module.hanging.terraform_data.attachment[2]
  to   = module.hanging.terraform_data.attachment["audit"]
}

moved {
  from = module.apart.terraform_data.attachment[0]
  to   = module.apart.terraform_data.attachment["read"]
}

moved {
  from = module.apart.terraform_data.attachment[1]
  to   = module.apart.terraform_data.attachment["write"]
}

moved {
  from = module.apart.terraform_data.attachment[2]
  to   = module.apart.terraform_data.attachment["audit"]
}

moved {
  from = terraform_data.attachment[0]
  to   = terraform_data.attachment["read"]
}

moved {
  from = terraform_data.attachment[1]
  to   = terraform_data.attachment["arn:aws:iam::admin"]
}

moved {
  from = terraform_data.attachment[2]
  to   = terraform_data.attachment["audit"]
}

moved {
  from = module.role.terraform_data.attachment["0"]
  to   = module.role.terraform_data.attachment["write"]
}

moved {
  from = module.role.terraform_data.attachment["1"]
  to   = module.role.terraform_data.attachment["read"]
}

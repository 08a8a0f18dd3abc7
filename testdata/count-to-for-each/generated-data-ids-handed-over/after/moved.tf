moved {
  from = module.attachments.terraform_data.attachment[0]
  to   = module.attachments.terraform_data.attachment["web"]
}

moved {
  from = module.attachments.terraform_data.attachment[1]
  to   = module.attachments.terraform_data.attachment["api"]
}

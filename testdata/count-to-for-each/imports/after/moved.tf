moved {
  from = module.mail.terraform_data.domain[0]
  to   = module.mail.terraform_data.domain["mx.example.org"]
}

moved {
  from = module.mail.terraform_data.domain[1]
  to   = module.mail.terraform_data.domain["mx.example.com"]
}

moved {
  from = terraform_data.zone[0]
  to   = terraform_data.zone["example.org"]
}

moved {
  from = terraform_data.zone[1]
  to   = terraform_data.zone["example.com"]
}

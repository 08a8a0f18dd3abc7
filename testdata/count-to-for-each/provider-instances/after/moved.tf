moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["west"]
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["east"]
}

moved {
  from = module.site[0]
  to   = module.site["west"]
}

moved {
  from = module.site[1]
  to   = module.site["east"]
}

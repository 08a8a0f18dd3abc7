moved {
  from = terraform_data.bucket
  to   = module.storage.terraform_data.bucket
}

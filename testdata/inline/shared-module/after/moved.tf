# The buckets were counted once.
moved {
  from = module.blue.terraform_data.bucket[0]
  to   = module.blue.terraform_data.bucket["logs"]
}

moved {
  from = module.blue.terraform_data.bucket
  to   = terraform_data.bucket
}

moved {
  from = module.blue.module.disk
  to   = module.disk
}

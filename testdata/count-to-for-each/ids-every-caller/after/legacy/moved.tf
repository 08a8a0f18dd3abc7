moved {
  from = module.storage.terraform_data.mount_target[0]
  to   = module.storage.terraform_data.mount_target["subnet-0f"]
}

moved {
  from = module.storage.terraform_data.mount_target[1]
  to   = module.storage.terraform_data.mount_target["subnet-0a"]
}

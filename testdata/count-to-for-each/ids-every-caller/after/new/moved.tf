moved {
  from = module.storage.terraform_data.mount_target[0]
  to   = module.storage.terraform_data.mount_target["b"]
}

moved {
  from = module.storage.terraform_data.mount_target[1]
  to   = module.storage.terraform_data.mount_target["a"]
}

moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["b"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["a"]
}

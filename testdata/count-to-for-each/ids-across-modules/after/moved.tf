moved {
  from = module.network.terraform_data.subnet[0]
  to   = module.network.terraform_data.subnet["10.0.2.0/24"]
}

moved {
  from = module.network.terraform_data.subnet[1]
  to   = module.network.terraform_data.subnet["10.0.1.0/24"]
}

moved {
  from = module.network.terraform_data.subnet[2]
  to   = module.network.terraform_data.subnet["10.0.3.0/24"]
}

moved {
  from = module.storage.terraform_data.mount_target[0]
  to   = module.storage.terraform_data.mount_target["10.0.2.0/24"]
}

moved {
  from = module.storage.terraform_data.mount_target[1]
  to   = module.storage.terraform_data.mount_target["10.0.1.0/24"]
}

moved {
  from = module.storage.terraform_data.mount_target[2]
  to   = module.storage.terraform_data.mount_target["10.0.3.0/24"]
}

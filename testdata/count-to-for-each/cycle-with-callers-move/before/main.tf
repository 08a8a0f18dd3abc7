module "storage" {
  source = "./storage"
  count  = 1
}

moved {
  from = module.storage.terraform_data.disk
  to   = module.storage[0].terraform_data.disk
}

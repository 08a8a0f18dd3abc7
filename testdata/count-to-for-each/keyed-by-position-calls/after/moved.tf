moved {
  from = module.app["web"].terraform_data.disk[0]
  to   = module.app["web"].terraform_data.disk["web-logs"]
}

moved {
  from = module.app["web"].terraform_data.disk[1]
  to   = module.app["web"].terraform_data.disk["web-data"]
}

moved {
  from = module.app["db"].terraform_data.disk[0]
  to   = module.app["db"].terraform_data.disk["db-logs"]
}

moved {
  from = module.app["db"].terraform_data.disk[1]
  to   = module.app["db"].terraform_data.disk["db-data"]
}

moved {
  from = module.app["0"]
  to   = module.app["web"]
}

moved {
  from = module.app["1"]
  to   = module.app["db"]
}

moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["web"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["db"]
}

moved {
  from = module.routes.terraform_data.association["0"]
  to   = module.routes.terraform_data.association["web"]
}

moved {
  from = module.routes.terraform_data.association["1"]
  to   = module.routes.terraform_data.association["db"]
}

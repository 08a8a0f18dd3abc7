moved {
  from = module.staff.terraform_data.user[0]
  to   = module.staff.terraform_data.user["zoe"]
}

moved {
  from = module.staff.terraform_data.user[1]
  to   = module.staff.terraform_data.user["ian"]
}

moved {
  from = module.fallback.terraform_data.user[0]
  to   = module.fallback.terraform_data.user["admin"]
}

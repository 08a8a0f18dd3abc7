module "staff" {
  source = "../../modules/users"
  names  = ["zoe", "ian"]
}

module "fallback" {
  source = "../../modules/users"
}

output "ids" {
  value = module.staff.ids
}

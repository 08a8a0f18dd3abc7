variable "names" {}

module "service" {
  source   = "./unit"
  for_each = toset(var.names)
  name     = each.value
  roles    = ["${each.value}-admin"]
}

module "backup" {
  source   = "./unit"
  for_each = module.service
  name     = each.value.id
}

output "services" {
  value = [for name in var.names : module.service[name]]
}

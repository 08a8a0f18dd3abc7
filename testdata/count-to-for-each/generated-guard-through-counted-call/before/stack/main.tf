variable "names" {}

module "service" {
  source = "./unit"
  count  = length(var.names)
  name   = var.names[count.index]
  roles  = ["${var.names[count.index]}-admin"]
}

module "backup" {
  source = "./unit"
  count  = length(module.service[*].id)
  name   = module.service[count.index].id
}

output "services" {
  value = module.service
}

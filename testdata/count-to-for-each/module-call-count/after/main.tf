locals {
  services = [
    { name = "web", ports = [443, 80] },
    { name = "api", ports = [8443] },
  ]
}

module "service" {
  source   = "./service"
  for_each = { for service in local.services : service.name => service }

  name  = each.value.name
  ports = each.value.ports
}

resource "terraform_data" "dns" {
  for_each = module.service
  input    = each.value.id
}

output "ids" {
  value = [for service in local.services : module.service[service.name].id]
}

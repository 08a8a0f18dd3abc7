locals {
  services = [
    { name = "web", ports = [443, 80] },
    { name = "api", ports = [8443] },
  ]
}

module "service" {
  source = "./service"
  count  = length(local.services)

  name  = local.services[count.index].name
  ports = local.services[count.index].ports
}

resource "terraform_data" "dns" {
  count = length(module.service)
  input = module.service[count.index].id
}

output "ids" {
  value = module.service[*].id
}

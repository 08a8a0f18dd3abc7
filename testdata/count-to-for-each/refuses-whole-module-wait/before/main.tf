locals {
  names = ["web", "db"]
}

module "app" {
  source = "./app"
  count  = length(local.names)
  name   = local.names[count.index]
  peer   = module.proxy.id
}

module "proxy" {
  source = "./app"
  name   = "proxy"
  peer   = module.app[0].name
}

module "worker" {
  source = "./app"
  count  = length(local.names)
  name   = local.names[count.index]
  peer   = "none"
}

resource "terraform_data" "certificate" {
  input = module.worker[0].name

  lifecycle {
    create_before_destroy = true
  }
}

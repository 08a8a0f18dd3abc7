variable "enabled" {
  description = "Whether to make the network"
  type        = bool
  default     = true
}

variable "zones" {
  type = map(object({
    size = optional(number, 24) # a prefix length
  }))
  default = { a = {}, b = { size = 26 } }
}

variable "token" {
  type      = string
  default   = "secret"
  sensitive = true
}

locals {
  prefix  = "app-${terraform.workspace}"
  version = 3

  ports = [80, 443]
}

resource "terraform_data" "account" {}

resource "terraform_data" "vpc" {
  count = var.enabled ? 1 : 0
  input = [local.prefix, local.version, local.ports]
}

module "network" {
  source = "./modules/network"

  account       = terraform_data.account
  base_path     = path.module
  enabled       = var.enabled
  local_version = local.version
  ports         = local.ports
  prefix        = local.prefix
  token         = var.token
  vpc_ids       = terraform_data.vpc[*].id
  zones         = var.zones
}

resource "terraform_data" "server" {
  for_each = module.network.subnets
  input    = [each.value.id, module.network.subnet_ids[each.key], module.network.gateway_ids.0]

  depends_on = [module.network.route]
}

variable "enabled" {
  type    = bool
  default = true
}

variable "per_zone" {
  type    = number
  default = 1
}

locals {
  zones        = ["c", "a", "b"]
  subnet_zones = var.enabled ? flatten([for zone in local.zones : [for n in range(var.per_zone) : zone]]) : []
  subnet_count = var.enabled ? length(local.subnet_zones) : 0
  gateways     = var.enabled ? [for i in range(local.subnet_count) : floor(i / 100)] : []
  subnet_ids   = var.enabled ? terraform_data.subnet[*].id : []
}

resource "terraform_data" "subnet" {
  count            = var.enabled ? local.subnet_count : 0
  triggers_replace = { availability_zone = local.subnet_zones[count.index] }
}

resource "terraform_data" "route" {
  count            = local.subnet_count
  triggers_replace = { subnet_id = local.subnet_ids[count.index], gateway = local.gateways[count.index] }
}

output "subnet_ids" {
  value = local.subnet_ids
}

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
  subnet_ids   = var.enabled ? [for key in local.subnet_zone_keys : terraform_data.subnet[key].id] : []
}

resource "terraform_data" "subnet" {
  for_each         = { for key in local.subnet_zone_keys : key => key }
  triggers_replace = { availability_zone = local.subnet_zones[index(local.all_subnet_keys, each.key)] }
}

locals {
  all_subnet_keys = (
    var.enabled ? flatten([for zone in local.zones : [for n in range(var.per_zone) : "${zone}|${n}"]]) : []
  )
  subnet_zone_keys = var.enabled ? local.all_subnet_keys : []
}

resource "terraform_data" "route" {
  for_each         = { for key in local.subnet_zone_keys : key => key }
  triggers_replace = { subnet_id = local.subnet_ids[index(local.all_subnet_keys, each.key)], gateway = local.gateways[index(local.all_subnet_keys, each.key)] }
}

output "subnet_ids" {
  value = local.subnet_ids
}

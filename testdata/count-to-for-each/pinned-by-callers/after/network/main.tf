variable "zones" {
  type = list(string)
}

variable "pinned_zones" {
  description = "The zones that this deployment has had, oldest first, so that each keeps its number."
  type        = list(string)
  default     = []
}

resource "terraform_data" "subnet" {
  for_each = { for zone in var.zones : zone => zone }

  triggers_replace = {
    availability_zone = each.value
    cidr_block        = cidrsubnet("10.0.0.0/16", 8, index(local.zone_order, each.key))
  }
}

locals {
  zone_order = distinct(concat(var.pinned_zones, var.zones))
}

variable "zones" {
  default = ["a", "b", "c"]
}

variable "pinned_zones" {
  description = "The zones that this deployment has had, oldest first, so that each keeps its number."
  type        = list(string)
  default     = ["a", "b", "c"]
}

locals {
  private_ranges = [for i in range(length(var.zones)) : cidrsubnet("10.0.0.0/16", 8, index(local.zone_order, var.zones[i]) + length(local.zone_order))]
}

module "network" {
  source         = "./network"
  zones          = var.zones
  public_ranges  = [for zone in var.zones : cidrsubnet("10.0.0.0/16", 8, index(local.zone_order, zone))]
  private_ranges = local.private_ranges
}

locals {
  zone_order = distinct(concat(var.pinned_zones, var.zones))
}

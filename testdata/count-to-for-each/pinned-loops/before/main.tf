variable "zones" {
  default = ["a", "b", "c"]
}

locals {
  private_ranges = [for i in range(length(var.zones)) : cidrsubnet("10.0.0.0/16", 8, i + length(var.zones))]
}

module "network" {
  source         = "./network"
  zones          = var.zones
  public_ranges  = [for i, zone in var.zones : cidrsubnet("10.0.0.0/16", 8, i)]
  private_ranges = local.private_ranges
}

variable "edge_zones" {
  type = list(string)
}

variable "edge_pinned_zones" {
  description = "The zones that this deployment has had, oldest first, so that each keeps its number."
  type        = list(string)
  default     = []
}

module "core" {
  source       = "./network"
  zones        = ["a", "b", "c"]
  pinned_zones = ["a", "b", "c"]
}

module "cell" {
  source   = "./network"
  for_each = { blue = ["x", "y"], green = ["y", "z"] }
  zones    = each.value
  pinned_zones = lookup({
    "blue"  = ["x", "y"]
    "green" = ["y", "z"]
  }, each.key, [])
}

module "edge" {
  source       = "./network"
  zones        = var.edge_zones
  pinned_zones = var.edge_pinned_zones
}

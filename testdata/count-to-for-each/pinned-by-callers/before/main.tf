variable "edge_zones" {
  type = list(string)
}

module "core" {
  source = "./network"
  zones  = ["a", "b", "c"]
}

module "cell" {
  source   = "./network"
  for_each = { blue = ["x", "y"], green = ["y", "z"] }
  zones    = each.value
}

module "edge" {
  source = "./network"
  zones  = var.edge_zones
}

locals {
  region = "a"
  other  = local.region
}

locals {
  names = ["logs", "data"]
}

module "store" {
  source = "./store"
  count  = length(local.names)
  name   = local.names[count.index]
}

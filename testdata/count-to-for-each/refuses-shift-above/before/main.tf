locals {
  groups = [["a", "b"], ["b", "c"]]
}

module "group" {
  source = "./group"
  count  = length(local.groups)
  names  = local.groups[count.index]
}

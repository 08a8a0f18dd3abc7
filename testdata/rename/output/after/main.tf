module "one" {
  source = "./modules/store"
}

module "counted" {
  source = "./modules/store"
  count  = 2
}

module "keyed" {
  source   = "./modules/store"
  for_each = toset(["id", "b"])
}

module "wrapper" {
  source = "./modules/wrapper"
}

locals {
  stores = concat(module.counted, [module.one], values(module.keyed))
  named  = { first = try(module.counted[0], null), id = 1 }
}

resource "terraform_data" "mount" {
  for_each   = module.keyed
  input      = { id = each.value.disk_id }
  depends_on = [module.one]
}

output "id" {
  value = [
    module.one["disk_id"],
    lookup(module.one, "disk_id", ""),
    module.counted[*].disk_id,
    module.counted.*.disk_id[0],
    module.keyed.id.disk_id,
    { for id, store in module.keyed : id => store.disk_id },
    "%{for store in local.stores}${store.disk_id}%{endfor}",
    [local.named.first.disk_id, local.named.id],
    module.wrapper.store.disk_id,
    terraform_data.mount["b"].id,
  ]
}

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
  input      = { id = each.value.id }
  depends_on = [module.one]
}

output "id" {
  value = [
    module.one["id"],
    lookup(module.one, "id", ""),
    module.counted[*].id,
    module.counted.*.id[0],
    module.keyed.id.id,
    { for id, store in module.keyed : id => store.id },
    "%{for store in local.stores}${store.id}%{endfor}",
    [local.named.first.id, local.named.id],
    module.wrapper.store.id,
    terraform_data.mount["b"].id,
  ]
}

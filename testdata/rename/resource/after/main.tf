module "store" {
  source   = "./store"
  for_each = toset(["a"])
}

moved {
  from = module.store["a"].terraform_data.db[5]
  to   = module.store["a"].terraform_data.db[1]
}

import {
  to = module.store["a"].terraform_data.primary[0]
  id = "first"
}

module "blue" {
  source = "./modules/app"
  name   = "blue"
}

module "others" {
  source   = "./modules/app"
  for_each = toset(["red", "green"])
  name     = each.key
}

import {
  to = module.blue.terraform_data.bucket["logs"]
  id = "old-logs"
}

output "bucket" {
  value = module.blue.bucket_id
}

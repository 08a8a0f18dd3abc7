terraform {
  backend "local" {}
}

data "terraform_remote_state" "a" {
  backend = "local"
  config  = { path = "${path.module}/a.json" }
}

data "terraform_remote_state" "b" {
  backend = "local"
  config  = { path = "${path.module}/b.json" }
}

locals {
  subnet_ids = [data.terraform_remote_state.b.outputs.id, data.terraform_remote_state.a.outputs.id]
}

resource "terraform_data" "mount" {
  for_each = { for id in slice(local.subnet_ids, 0, 2) : id => id }
  input    = { subnet_id = each.value }
}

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
  subnet_ids = [data.terraform_remote_state.b.outputs.id, data.terraform_remote_state.b.outputs.id]
}

resource "terraform_data" "mount" {
  count = 2
  input = { subnet_id = local.subnet_ids[count.index] }
}

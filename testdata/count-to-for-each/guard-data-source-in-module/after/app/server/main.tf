variable "catalog" {}

data "terraform_remote_state" "catalog" {
  backend = "local"
  config  = { path = "${var.catalog}.json" }
}

resource "terraform_data" "disk" {
  for_each         = toset(data.terraform_remote_state.catalog.outputs.disks)
  triggers_replace = each.value
}

variable "catalog" {}

data "terraform_remote_state" "catalog" {
  backend = "local"
  config  = { path = "${var.catalog}.json" }
}

resource "terraform_data" "disk" {
  count            = length(data.terraform_remote_state.catalog.outputs.disks)
  triggers_replace = data.terraform_remote_state.catalog.outputs.disks[count.index]
}

variable "catalog" {}

data "terraform_remote_state" "catalog" {
  backend = "local"
  config  = { path = "${var.catalog}.json" }
}

resource "terraform_data" "disk" {
  count = 2
  input = { name = data.terraform_remote_state.catalog.outputs.disks[count.index] }
}

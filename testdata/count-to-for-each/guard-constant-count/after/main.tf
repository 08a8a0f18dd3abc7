variable "catalog" {
  default = "dev"
}

module "app" {
  source  = "./app"
  catalog = var.catalog
}

data "terraform_remote_state" "catalog" {
  backend = "local"
  config  = { path = "${var.catalog}.json" }
}

resource "terraform_data" "backup" {
  for_each = toset(slice(data.terraform_remote_state.catalog.outputs.disks, 0, 2))
  input    = { name = each.value }
}

locals {
  disks = ["logs", "data"]
}

resource "terraform_data" "disk" {
  count            = length(local.disks)
  triggers_replace = local.disks[count.index]
}

module "app" {
  source = "./app"
  names  = ["logs", "data"]
}

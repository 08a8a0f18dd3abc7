variable "token" {}

locals {
  disks = ["logs", "data"]
}

resource "terraform_data" "disk" {
  count            = var.token != "" ? length(local.disks) : 0
  triggers_replace = local.disks[count.index]
}

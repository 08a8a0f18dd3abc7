variable "names" {
  type    = list(string)
  default = ["logs", "data"]
}

variable "enabled" {
  type    = bool
  default = true
}

resource "terraform_data" "key" {}

locals {
  disks = [for name in var.names : { name = name, kms = terraform_data.key.id }]
}

resource "terraform_data" "disk" {
  count            = var.enabled ? length(local.disks) : 0
  triggers_replace = local.disks[count.index].name
}

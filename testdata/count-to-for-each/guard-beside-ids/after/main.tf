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
  for_each         = { for disk in local.disks : disk.name => disk if var.enabled }
  triggers_replace = each.value.name
}

variable "token" {
  sensitive = true
}

variable "regions" {
  type = set(string)
}

module "app" {
  source   = "./app"
  for_each = var.regions
  token    = var.token
}

resource "terraform_data" "login" {
  for_each = var.regions
  input    = var.token
}

locals {
  disks = ["logs", "data"]
}

resource "terraform_data" "disk" {
  count            = terraform_data.login["eu"].input != "" ? length(local.disks) : 0
  triggers_replace = local.disks[count.index]
}

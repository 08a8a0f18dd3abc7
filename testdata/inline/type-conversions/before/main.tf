variable "extra" {
  type    = list(number)
  default = []
}

variable "region" {
  type    = string
  default = null
}

variable "disks" {
  type    = list(object({ size = optional(number, 8) }))
  default = [{}]
}

locals {
  owners = { b = 1, a = true }
}

module "app" {
  source = "./app"

  port    = "080"
  label   = 7
  zones   = ["b", "a", "b"]
  extra   = var.extra
  owners  = local.owners
  region  = var.region
  disks   = var.disks
  weights = [for number in var.extra : "${number}0"]
  rules = [
    { name = "web", ports = [80, "443"], note = "dropped" },
    { name = "ssh", action = var.region },
  ]
}

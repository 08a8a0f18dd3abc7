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

locals {
  # "true ?" keeps the type that the module's variable had: list(string).
  extra = true ? var.extra : tolist([""])

  # "true ?" keeps the type that the module's variable had: map(string).
  app_owners = true ? local.owners : tomap({ key = "" })

  region = var.region == null ? "south" : var.region

  # "true ?" keeps the type that the module's variable had: list(number).
  weights = true ? [for item in [for number in var.extra : "${number}0"] : tonumber(item)] : tolist([0])

  # "true ?" keeps the type that the module's variable had: list(object({ name = string, ports = list(number), action = string, limit = number })).
  rules = tolist([
    {
      name   = "web"
      ports  = tolist([80, 443])
      action = "allow"
      limit  = tonumber(null)
    },
    {
      name   = "ssh"
      ports  = true ? [] : tolist([0])
      action = var.region == null ? "allow" : var.region
      limit  = tonumber(null)
    },
  ])

  # "true ?" keeps the type that the module's variable had: map(string).
  tags = true ? {} : tomap({ key = "" })
}

resource "terraform_data" "settings" {
  triggers_replace = [80, "7", local.extra, local.app_owners, local.region, var.disks, local.weights, local.rules, local.tags, tostring(null)]
}

resource "terraform_data" "zone" {
  for_each = toset(["b", "a", "b"])
  input    = "${each.key} ${join(",", ["x", "y"])}"
}

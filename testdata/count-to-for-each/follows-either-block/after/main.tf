variable "names" {
  default = ["web", "api"]
}

variable "spot" {
  default = true
}

resource "terraform_data" "spot" {
  for_each = toset(local.spot_keys)
  input    = each.value
}

locals {
  spot_keys = var.spot ? var.names : []
}

resource "terraform_data" "reserved" {
  for_each = toset(local.reserved_keys)
  input    = each.value
}

locals {
  reserved_keys = var.spot ? [] : var.names
}

resource "terraform_data" "address" {
  for_each = toset(var.names)
  input    = var.spot ? terraform_data.spot[each.key].id : terraform_data.reserved[each.key].id
}

resource "terraform_data" "alarm" {
  for_each = { for name in var.names : name => name }
  input    = element(concat([for key in local.spot_keys : terraform_data.spot[key].id], [for key in local.reserved_keys : terraform_data.reserved[key].id]), index(var.names, each.key))
}

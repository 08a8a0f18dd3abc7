variable "create" {
  type    = bool
  default = true
}

variable "paused" {
  type    = bool
  default = false
}

variable "topics" {
  type    = list(string)
  default = ["orders", "billing"]
}

variable "mirrors" {
  type    = list(object({ name = string, url = string }))
  default = null
}

locals {
  alarm_count = var.create && !var.paused ? length(var.topics) : 0
  checks = [
    { name = "ping", expect = 200 },
    { name = "banner", expect = "ok", headers = ["Host"] },
  ]
}

resource "terraform_data" "topic" {
  for_each = toset(local.topic_keys)
  input    = { name = each.value }
}

locals {
  topic_keys = var.create ? var.topics : []
}

resource "terraform_data" "schedule" {
  for_each = toset(var.paused ? [] : var.topics)
  input    = { name = "drain-${each.value}" }
}

resource "terraform_data" "archive" {
  for_each = toset(var.create ? var.topics : [])
  input    = { name = "${each.value}-archive" }
}

resource "terraform_data" "alarm" {
  for_each = toset(local.alarm_keys)
  input    = { name = "${each.value}-depth" }
}

locals {
  alarm_keys = var.create && !var.paused ? var.topics : []
}

resource "terraform_data" "check" {
  for_each = { for check in local.checks : check.name => check if var.create }
  input    = each.value
}

locals {
  check_keys = var.create ? [for check in local.checks : check.name] : []
}

resource "terraform_data" "mirror" {
  for_each = var.mirrors != null ? { for mirror in var.mirrors : mirror.name => mirror } : {}
  input    = each.value.url
}

locals {
  mirror_keys = var.mirrors != null ? [for mirror in var.mirrors : mirror.name] : []
}

output "topics" {
  value = [for key in local.topic_keys : terraform_data.topic[key].output.name]
}

output "first_alarm" {
  value = try(terraform_data.alarm[local.alarm_keys[0]].output.name, null)
}

output "checks" {
  value = [for key in local.check_keys : terraform_data.check[key].output.expect]
}

output "mirrors" {
  value = [for key in local.mirror_keys : terraform_data.mirror[key].output]
}

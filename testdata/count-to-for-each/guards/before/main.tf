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
  count = var.create ? length(var.topics) : 0
  input = { name = var.topics[count.index] }
}

resource "terraform_data" "schedule" {
  count = var.paused ? 0 : length(var.topics)
  input = { name = "drain-${var.topics[count.index]}" }
}

resource "terraform_data" "archive" {
  count = (var.create ? 1 : 0) * length(var.topics)
  input = { name = "${var.topics[count.index]}-archive" }
}

resource "terraform_data" "alarm" {
  count = local.alarm_count
  input = { name = "${var.topics[count.index]}-depth" }
}

resource "terraform_data" "check" {
  count = var.create ? length(local.checks) : 0
  input = local.checks[count.index]
}

resource "terraform_data" "mirror" {
  count = var.mirrors != null ? length(var.mirrors) : 0
  input = var.mirrors[count.index].url
}

output "topics" {
  value = terraform_data.topic[*].output.name
}

output "first_alarm" {
  value = try(terraform_data.alarm[0].output.name, null)
}

output "checks" {
  value = terraform_data.check[*].output.expect
}

output "mirrors" {
  value = terraform_data.mirror[*].output
}

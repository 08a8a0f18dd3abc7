variable "environment" {
  type = string
}

locals {
  alarms = [{ name = "latency", topic = var.environment }, { name = "errors", topic = "pager" }]
}

resource "terraform_data" "alarm" {
  for_each = { for alarm in local.alarms : alarm.name => alarm if var.environment == "prod" }
  input    = { name = "${var.environment}-${each.value.name}", topic = each.value.topic }
}

locals {
  alarm_keys = var.environment == "prod" ? [for alarm in local.alarms : alarm.name] : []
}

output "names" {
  value = [for key in local.alarm_keys : terraform_data.alarm[key].output.name]
}

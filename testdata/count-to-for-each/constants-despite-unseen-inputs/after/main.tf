variable "environment" {
  type = string
}

locals {
  alarms = ["latency", "errors"]
}

resource "terraform_data" "alarm" {
  for_each = toset(local.alarm_keys)
  input    = { name = "${var.environment}-${each.value}" }
}

locals {
  alarm_keys = var.environment == "prod" ? local.alarms : []
}

output "names" {
  value = [for alarm in local.alarm_keys : terraform_data.alarm[alarm].output.name]
}

variable "environment" {
  type = string
}

locals {
  alarms = [{ name = "latency", topic = var.environment }, { name = "errors", topic = "pager" }]
}

resource "terraform_data" "alarm" {
  count = var.environment == "prod" ? length(local.alarms) : 0
  input = { name = "${var.environment}-${local.alarms[count.index].name}", topic = local.alarms[count.index].topic }
}

output "names" {
  value = terraform_data.alarm[*].output.name
}

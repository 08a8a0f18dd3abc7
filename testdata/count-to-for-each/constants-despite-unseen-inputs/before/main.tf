variable "environment" {
  type = string
}

locals {
  alarms = ["latency", "errors"]
}

resource "terraform_data" "alarm" {
  count = var.environment == "prod" ? length(local.alarms) : 0
  input = { name = "${var.environment}-${local.alarms[count.index]}" }
}

output "names" {
  value = terraform_data.alarm[*].output.name
}

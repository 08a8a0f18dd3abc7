terraform {
  required_version = ">= 1.5"
}

variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

locals {
  queues = [{ name = "jobs", delay = 1 }, { name = "mail", delay = 2 }]
  tags   = merge({ Team = "web" }, { for zone in var.zones : zone => "yes" })
}

# One for each zone
resource "aws_subnet" "private" {
  count             = length(var.zones)
  availability_zone = "eu-west-2${var.zones[count.index]}"
  tags              = local.tags
}

resource "aws_sqs_queue" "queue" {
  count         = length(var.zones) > 0 ? length(local.queues) : 0
  name          = local.queues[count.index].name
  delay_seconds = local.queues[count.index].delay
}

output "subnets" {
  value = aws_subnet.private[*].id
}

module "network" {
  source  = "./modules/network"
  name    = "${terraform.workspace}-web"
  subnets = [for index, zone in var.zones : cidrsubnet("100.64.0.0/16", 8, index)]
  rules   = lookup({ prod = [{ port = 443, cidr_block = "0.0.0.0/0" }] }, terraform.workspace, [])
}

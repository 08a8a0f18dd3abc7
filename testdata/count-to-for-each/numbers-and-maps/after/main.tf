variable "ports" {
  type    = list(number)
  default = [443, 80, 8080]
}

variable "buckets" {
  type    = map(string)
  default = { logs = "private", assets = "public-read" }
}

variable "queues" {
  type    = map(object({ delay = number }))
  default = { orders = { delay = 5 }, mail = { delay = 0 } }
}

resource "terraform_data" "listener" {
  for_each = { for port in var.ports : port => port }
  input    = { port = each.value, health_port = each.value + 1 }
}

resource "terraform_data" "bucket" {
  for_each = var.buckets
  input = {
    bucket = each.key
    acl    = each.value
  }
}

resource "terraform_data" "queue" {
  for_each = var.queues
  input    = { name = each.key, delay = each.value.delay }
}

output "ports" {
  value = [for port in var.ports : terraform_data.listener[port].output.port]
}

output "buckets" {
  value = values(terraform_data.bucket)[*].id
}

output "first_queue" {
  value = terraform_data.queue[keys(var.queues)[0]].output.name
}

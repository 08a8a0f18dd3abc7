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
  count = length(var.ports)
  input = { port = var.ports[count.index], health_port = var.ports[count.index] + 1 }
}

resource "terraform_data" "bucket" {
  count = length(keys(var.buckets))
  input = {
    bucket = element(keys(var.buckets), count.index)
    acl    = var.buckets[element(keys(var.buckets), count.index)]
  }
}

resource "terraform_data" "queue" {
  count = length(var.queues)
  input = { name = keys(var.queues)[count.index], delay = values(var.queues)[count.index].delay }
}

output "ports" {
  value = terraform_data.listener[*].output.port
}

output "buckets" {
  value = terraform_data.bucket[*].id
}

output "first_queue" {
  value = terraform_data.queue[0].output.name
}

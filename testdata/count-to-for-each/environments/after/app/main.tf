variable "queues" {
  type = list(string)
}

resource "terraform_data" "queue" {
  for_each = toset(var.queues)
  input    = { name = each.value }
}

output "names" {
  value = [for queue in var.queues : terraform_data.queue[queue].output.name]
}

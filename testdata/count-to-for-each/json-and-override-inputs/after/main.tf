variable "topics" {
  type    = list(string)
  default = ["overruled"]
}

resource "terraform_data" "queue" {
  for_each = toset(var.queues)
  input    = { name = each.value }
}

resource "terraform_data" "topic" {
  for_each = toset(var.topics)
  input    = { name = each.value }
}

output "newest" {
  value = terraform_data.topic[var.topics[0]].id
}

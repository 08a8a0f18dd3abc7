variable "topics" {
  type    = list(string)
  default = ["overruled"]
}

resource "terraform_data" "queue" {
  count = length(var.queues)
  input = { name = var.queues[count.index] }
}

resource "terraform_data" "topic" {
  count = length(var.topics)
  input = { name = var.topics[count.index] }
}

output "newest" {
  value = terraform_data.topic[0].id
}

variable "queues" {
  type = list(string)
}

resource "terraform_data" "queue" {
  count = length(var.queues)
  input = { name = var.queues[count.index] }
}

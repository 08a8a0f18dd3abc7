variable "queues" {
  type = list(string)
}

resource "terraform_data" "queue" {
  for_each = toset(var.queues)
  input    = { name = each.value }
}

variable "queues" {
  type    = list(string)
  default = ["overruled"]
}

variable "topics" {
  type    = list(string)
  default = ["overruled"]
}

variable "streams" {
  type    = list(string)
  default = ["overruled"]
}

variable "tables" {
  type = list(object({ name = optional(string, "main"), capacity = optional(number, 5) }))
}

resource "terraform_data" "queue" {
  count = length(var.queues)
  input = { name = var.queues[count.index] }
}

resource "terraform_data" "topic" {
  for_each = toset(var.topics)
  input    = { name = each.value }
}

resource "terraform_data" "stream" {
  for_each = toset(var.streams)
  input    = { name = each.value }
}

resource "terraform_data" "table" {
  for_each = { for table in var.tables : table.name => table }
  input    = each.value
}

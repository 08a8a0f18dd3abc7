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
  count = length(var.topics)
  input = { name = var.topics[count.index] }
}

resource "terraform_data" "stream" {
  count = length(var.streams)
  input = { name = var.streams[count.index] }
}

resource "terraform_data" "table" {
  count = length(var.tables)
  input = var.tables[count.index]
}

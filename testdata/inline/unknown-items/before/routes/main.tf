variable "tables" {
  type = list(string)
}

variable "labels" {
  type = list(string)
}

variable "numbers" {
  type = list(number)
}

variable "by_name" {
  type     = map(string)
  default  = {}
  nullable = false
}

variable "written" {
  type = list(string)
}

resource "terraform_data" "route" {
  count = length(var.tables) + length(var.labels) + length(var.numbers) + length(var.written)
  input = [var.tables, "label-${element(var.labels, count.index)}", var.numbers, var.written]
}

resource "terraform_data" "named" {
  for_each = var.by_name
  input    = each.value
}

output "ids" {
  value      = { for name, route in terraform_data.named : name => route.id }
  depends_on = [terraform_data.route]
}

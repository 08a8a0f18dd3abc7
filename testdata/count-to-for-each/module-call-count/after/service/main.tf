variable "name" {
  type = string
}

variable "ports" {
  type = list(number)
}

resource "terraform_data" "service" {
  input = var.name
}

resource "terraform_data" "listener" {
  for_each = { for port in var.ports : port => port }
  input    = { port = each.value, service = terraform_data.service.id }
}

output "id" {
  value = terraform_data.service.id
}

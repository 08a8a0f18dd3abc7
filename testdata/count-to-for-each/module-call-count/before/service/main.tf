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
  count = length(var.ports)
  input = { port = var.ports[count.index], service = terraform_data.service.id }
}

output "id" {
  value = terraform_data.service.id
}

variable "name" {}
variable "peer" {}

resource "terraform_data" "server" {
  input = var.peer
}

output "name" {
  value = var.name
}

output "id" {
  value = terraform_data.server.id
}

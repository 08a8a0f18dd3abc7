variable "name" {
  type = string
}

variable "peer" {
  type = string
}

resource "terraform_data" "server" {
  input = var.name
}

resource "terraform_data" "replication" {
  input = var.peer
}

output "address" {
  value = terraform_data.server.output
}

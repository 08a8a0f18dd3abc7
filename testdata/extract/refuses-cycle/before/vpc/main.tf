variable "peer_id" {}

resource "terraform_data" "this" {}

resource "terraform_data" "route" {
  input = var.peer_id
}

output "id" {
  value = terraform_data.this.id
}

resource "terraform_data" "server" {}

output "id" {
  value = terraform_data.server.id
}

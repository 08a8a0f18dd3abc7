resource "terraform_data" "in-app" {}

output "id" {
  value = terraform_data.in-app.id
}

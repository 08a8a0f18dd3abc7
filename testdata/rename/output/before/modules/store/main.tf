resource "terraform_data" "disk" {}

output "id" {
  value = terraform_data.disk.id
}

resource "terraform_data" "disk" {}

output "disk_id" {
  value = terraform_data.disk.id
}

output "subnet_id" {
  description = "The ID of terraform_data.subnet"
  value       = terraform_data.subnet.id
}

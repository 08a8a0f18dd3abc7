output "subnet_ids" {
  description = "IDs of the subnets"
  value       = terraform_data.subnet[*].id
}

output "gateway_ids" {
  description = "The ID of each terraform_data.gateway"
  value       = terraform_data.gateway[*].id
}

output "route" {
  description = "terraform_data.route, for use in depends_on"
  value       = terraform_data.route
}

output "subnet_ids" {
  description = "The ID of each terraform_data.subnet, by key"
  value       = { for key, subnet in terraform_data.subnet : key => subnet.id }
}

output "subnets" {
  description = "The attributes of each terraform_data.subnet, by key"
  value       = terraform_data.subnet
}

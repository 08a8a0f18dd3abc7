output "subnet_ids" {
  description = "IDs of the subnets"
  value       = [for cidr in var.cidrs : terraform_data.subnet[cidr].id]
}

output "subnet_ids_by_key" {
  description = "The same as subnet_ids, by key."
  value       = { for key, subnet in terraform_data.subnet : key => subnet.id }
}

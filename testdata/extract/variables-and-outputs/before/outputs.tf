output "gateway_id" {
  value = try(terraform_data.gateway[0].id, null)
}

output "gateway_ids" {
  value = terraform_data.gateway[*].id
}

output "subnet_ids" {
  value = values(terraform_data.subnet)[*].id
}

output "vpc_id" {
  value = terraform_data.this.id
}

output "subnet_ids" {
  value = terraform_data.subnet[*].id
}

output "prefix" {
  value     = local.prefix
  sensitive = true
}

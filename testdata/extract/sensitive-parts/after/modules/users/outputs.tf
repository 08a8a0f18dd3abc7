output "copies" {
  description = "The attributes of each terraform_data.copy"
  value       = terraform_data.copy
}

output "user_inputs" {
  description = "The input of each terraform_data.user, by key"
  value       = { for key, user in terraform_data.user : key => user.input }
}

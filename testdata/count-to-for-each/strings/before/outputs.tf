output "ids" {
  value = terraform_data.user[*].id
}

output "first" {
  value = terraform_data.user[0].output.name
}

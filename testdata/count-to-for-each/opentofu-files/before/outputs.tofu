output "ids" {
  value = terraform_data.app[*].id
}

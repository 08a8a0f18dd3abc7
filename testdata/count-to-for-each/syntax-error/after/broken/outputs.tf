output "ids" {
  value = terraform_data.user[*].id +
}

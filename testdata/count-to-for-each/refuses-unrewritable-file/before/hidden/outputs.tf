output "first" {
  value = terraform_data.user[0].id
}

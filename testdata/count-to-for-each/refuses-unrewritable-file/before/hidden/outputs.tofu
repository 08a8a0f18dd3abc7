output "first" {
  value = terraform_data.user[1].id
}

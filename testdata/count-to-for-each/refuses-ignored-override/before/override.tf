output "owner" {
  value = terraform_data.user[0].id
}

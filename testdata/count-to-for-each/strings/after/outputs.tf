output "ids" {
  value = [for name in var.names : terraform_data.user[name].id]
}

output "first" {
  value = terraform_data.user[var.names[0]].output.name
}

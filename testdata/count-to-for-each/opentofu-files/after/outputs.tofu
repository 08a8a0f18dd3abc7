output "ids" {
  value = [for name in local.names : terraform_data.app[name].id]
}

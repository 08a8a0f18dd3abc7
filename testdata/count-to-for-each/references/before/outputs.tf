locals {
  apps = terraform_data.app
}

output "through_local" {
  value = local.apps[2].id
}

output "whole" {
  value = terraform_data.app
}

output "how_many" {
  value = length(terraform_data.app)
}

output "by_variable" {
  value = terraform_data.app[var.leader].id
}

output "last" {
  value = terraform_data.app[length(var.names) - 1].id
}

output "beyond_the_end" {
  value = try(terraform_data.app[7].id, "none")
}

output "by_name" {
  value = zipmap(var.names, terraform_data.app[*].id)
}

output "with_position" {
  value = [for i, app in terraform_data.app : "${i}:${app.output.name}"]
}

output "by_position" {
  value = { for i, name in var.names : name => terraform_data.app[i].id }
}

output "first_two" {
  value = slice(terraform_data.app[*].output.name, 0, 2)
}

output "prefixed" {
  value = resource.terraform_data.app[1].id
}

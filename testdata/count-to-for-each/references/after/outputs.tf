locals {
  apps = [for name in var.names : terraform_data.app[name]]
}

output "through_local" {
  value = local.apps[2].id
}

output "whole" {
  value = local.apps
}

output "how_many" {
  value = length(terraform_data.app)
}

output "by_variable" {
  value = terraform_data.app[var.names[var.leader]].id
}

output "last" {
  value = terraform_data.app[var.names[length(var.names) - 1]].id
}

output "beyond_the_end" {
  value = try(terraform_data.app[var.names[7]].id, "none")
}

output "by_name" {
  value = zipmap(var.names, local.app_ids)
}

output "with_position" {
  value = [for i, app in local.apps : "${i}:${app.output.name}"]
}

output "by_position" {
  value = { for i, name in var.names : name => terraform_data.app[name].id }
}

output "first_two" {
  value = slice([for name in var.names : terraform_data.app[name].output.name], 0, 2)
}

output "prefixed" {
  value = terraform_data.app[var.names[1]].id
}

output "gateway_id" {
  value = try(module.network.gateway_ids[0], null)
}

output "gateway_ids" {
  value = module.network.gateway_ids
}

output "subnet_ids" {
  value = values(module.network.subnet_ids)
}

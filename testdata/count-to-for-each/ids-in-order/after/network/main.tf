variable "zones" {
  type = list(string)
}

resource "terraform_data" "subnet" {
  for_each = toset(var.zones)
  input    = { availability_zone = each.value }
}

output "subnet_ids" {
  value = [for zone in var.zones : terraform_data.subnet[zone].id]
}

output "subnet_keys" {
  description = "The key of each item in subnet_ids."
  value       = var.zones
}

output "subnet_ids_by_key" {
  description = "The same as subnet_ids, by key."
  value       = { for key, subnet in terraform_data.subnet : key => subnet.id }
}

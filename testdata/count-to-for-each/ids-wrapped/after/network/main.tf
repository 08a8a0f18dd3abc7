variable "cidrs" {
  type = list(string)
}

resource "terraform_data" "subnet" {
  for_each = toset(var.cidrs)
  input    = { cidr_block = each.value }
}

output "subnet_ids" {
  value = [for cidr in var.cidrs : terraform_data.subnet[cidr].id]
}

output "subnet_ids_by_key" {
  description = "The same as subnet_ids, by key."
  value       = { for key, subnet in terraform_data.subnet : key => subnet.id }
}

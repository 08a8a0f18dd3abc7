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

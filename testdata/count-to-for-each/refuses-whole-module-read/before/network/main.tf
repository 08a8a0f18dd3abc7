variable "zones" {
  type = list(string)
}

resource "terraform_data" "subnet" {
  count = length(var.zones)
  input = { availability_zone = var.zones[count.index] }
}

output "subnet_ids" {
  value = terraform_data.subnet[*].id
}

variable "cidrs" {
  type    = list(string)
  default = ["10.0.3.0/24", "10.0.1.0/24", "10.0.2.0/24"]
}

variable "zones" {
  type    = list(string)
  default = ["eu-west-1b", "eu-west-1a"]
}

variable "ports" {
  type    = list(number)
  default = [8443, 8080]
}

variable "service_names" {
  type    = list(string)
  default = ["web", "api"]
}

resource "terraform_data" "subnet" {
  for_each = { for index, cidr in var.cidrs : cidr => index }
  input = {
    cidr_block        = each.key
    availability_zone = element(var.zones, each.value)
  }
}

resource "terraform_data" "target_group" {
  for_each = { for index, name in slice(var.service_names, 0, length(var.ports)) : name => index }
  input = {
    name = each.key
    port = var.ports[each.value]
  }
}

output "zones" {
  value = [for cidr in var.cidrs : terraform_data.subnet[cidr].output.availability_zone]
}

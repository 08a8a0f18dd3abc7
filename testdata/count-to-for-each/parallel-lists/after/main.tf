variable "cidrs" {
  type    = list(string)
  default = ["10.0.3.0/24", "10.0.1.0/24", "10.0.2.0/24"]
}

variable "pinned_cidrs" {
  description = "The cidrs that this deployment has had, oldest first, so that each keeps its number."
  type        = list(string)
  default     = ["10.0.3.0/24", "10.0.1.0/24", "10.0.2.0/24"]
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
  for_each = { for cidr in var.cidrs : cidr => cidr }
  input = {
    cidr_block        = each.value
    availability_zone = element(var.zones, index(local.cidr_order, each.key))
  }
}

locals {
  cidr_order = distinct(concat(var.pinned_cidrs, var.cidrs))
}

resource "terraform_data" "target_group" {
  for_each = { for name in slice(var.service_names, 0, length(var.ports)) : name => name }
  input = {
    name = each.value
    port = var.ports[index(var.service_names, each.key)]
  }
}

output "zones" {
  value = [for cidr in var.cidrs : terraform_data.subnet[cidr].output.availability_zone]
}

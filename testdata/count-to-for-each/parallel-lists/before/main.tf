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
  count = length(var.cidrs)
  input = {
    cidr_block        = var.cidrs[count.index]
    availability_zone = element(var.zones, count.index)
  }
}

resource "terraform_data" "target_group" {
  count = length(var.ports)
  input = {
    name = var.service_names[count.index]
    port = var.ports[count.index]
  }
}

output "zones" {
  value = terraform_data.subnet[*].output.availability_zone
}

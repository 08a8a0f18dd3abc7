variable "enabled" {
  type    = bool
  default = true
}

variable "clients" {
  type = any
}

resource "terraform_data" "client" {
  for_each = { for index, key in local.client_keys : key => var.clients[index] }

  input = {
    name   = lookup(each.value, "name")
    scopes = lookup(each.value, "scopes", null)
    port   = try(each.value.port, null)
  }
}

locals {
  client_keys = var.enabled ? [for client in var.clients : client.name] : []
}

output "clients" {
  value = [for key in local.client_keys : terraform_data.client[key].input]
}

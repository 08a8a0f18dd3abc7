variable "enabled" {
  type    = bool
  default = true
}

variable "clients" {
  type = any
}

resource "terraform_data" "client" {
  count = var.enabled ? length(var.clients) : 0

  input = {
    name   = lookup(element(var.clients, count.index), "name")
    scopes = lookup(element(var.clients, count.index), "scopes", null)
    port   = try(var.clients[count.index].port, null)
  }
}

output "clients" {
  value = terraform_data.client[*].input
}

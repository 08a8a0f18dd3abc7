variable "enabled" {
  type = bool
}

variable "names" {
  type = list(string)
}

resource "terraform_data" "user" {
  count = length(var.enabled ? var.names : [])
  input = { name = (var.enabled ? var.names : [])[count.index] }
}

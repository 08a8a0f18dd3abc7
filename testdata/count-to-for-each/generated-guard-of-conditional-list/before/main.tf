variable "enabled" {
  default = true
}

variable "names" {
  default = ["web", "api"]
}

resource "terraform_data" "user" {
  count = length(var.enabled ? var.names : [])
  input = { name = (var.enabled ? var.names : [])[count.index] }
}

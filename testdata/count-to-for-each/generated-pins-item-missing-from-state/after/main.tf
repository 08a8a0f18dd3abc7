variable "names" {
  type    = list(string)
  default = ["api", "web", "audit"]
}

variable "pinned_names" {
  description = "The names that this deployment has had, oldest first, so that each keeps its number."
  type        = list(string)
  default     = ["web", "audit", "api"]
}

resource "terraform_data" "service" {
  for_each = { for name in var.names : name => name }

  input = {
    name       = each.value
    port       = 8000 + index(local.name_order, each.key)
    admin_port = 8000 + index(local.name_order, each.key) + length(var.names)
  }
}

locals {
  name_order = distinct(concat(var.pinned_names, var.names))
}

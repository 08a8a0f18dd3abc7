variable "enabled" {
  type = bool
}

variable "names" {
  type = list(string)
}

resource "terraform_data" "user" {
  for_each = toset(
    var.enabled ? slice((var.enabled ? var.names : []), 0, length(var.enabled ? var.names : [])) : []
  )
  input = { name = each.value }
}

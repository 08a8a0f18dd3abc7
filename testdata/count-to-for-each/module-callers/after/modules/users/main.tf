variable "names" {
  type    = list(string)
  default = ["admin"]
}

resource "terraform_data" "user" {
  for_each = toset(var.names)
  input    = { name = each.value }
}

output "ids" {
  value = [for name in var.names : terraform_data.user[name].id]
}

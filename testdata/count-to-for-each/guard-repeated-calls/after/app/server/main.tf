variable "names" {
  type = list(string)
}

resource "terraform_data" "disk" {
  for_each         = toset(var.names)
  triggers_replace = each.value
}

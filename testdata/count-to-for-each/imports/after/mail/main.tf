variable "domains" {
  type = list(string)
}

resource "terraform_data" "domain" {
  for_each = toset(var.domains)
  input    = { name = each.value }
}

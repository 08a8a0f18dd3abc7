variable "domains" {
  type = list(string)
}

resource "terraform_data" "domain" {
  count = length(var.domains)
  input = { name = var.domains[count.index] }
}

variable "cidrs" {
  type = list(string)
}

resource "terraform_data" "subnet" {
  for_each = toset(var.cidrs)
  input    = { cidr_block = each.value }
}

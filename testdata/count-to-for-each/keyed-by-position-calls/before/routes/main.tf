variable "subnet_ids" {
  type = list(string)
}

resource "terraform_data" "association" {
  for_each = { for i, id in var.subnet_ids : i => id }
  input    = { subnet_id = each.value }
}

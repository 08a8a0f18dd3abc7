variable "subnet_ids" {
  type = map(string)
}

resource "terraform_data" "association" {
  for_each = var.subnet_ids
  input    = { subnet_id = each.value }
}

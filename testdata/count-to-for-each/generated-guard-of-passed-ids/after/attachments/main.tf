variable "target_ids" {
  type = map(string)
}

resource "terraform_data" "attachment" {
  for_each = var.target_ids
  input    = { target_id = each.value }
}

variable "subnet_ids" {
  type = list(string)
}

variable "subnet_keys" {
  description = "A key for each item in subnet_ids, known when planning."
  type        = list(string)
}

resource "terraform_data" "association" {
  for_each = { for i, id in var.subnet_ids : var.subnet_keys[i] => id }
  input    = { subnet_id = each.value }
}

variable "subnet_ids" {
  type = list(string)
}

variable "subnet_keys" {
  description = "A key for each item in subnet_ids, known when planning."
  type        = list(string)
  default     = null
}

resource "terraform_data" "association" {
  for_each = zipmap((var.subnet_keys == null ? var.subnet_ids : var.subnet_keys), var.subnet_ids)
  input    = each.value
}

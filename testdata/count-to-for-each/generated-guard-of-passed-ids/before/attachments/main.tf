variable "target_ids" {
  type = list(string)
}

resource "terraform_data" "attachment" {
  count = length(var.target_ids)
  input = { target_id = var.target_ids[count.index] }
}

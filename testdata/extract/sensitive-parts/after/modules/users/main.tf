resource "terraform_data" "user" {
  for_each = var.users
  input    = each.value
}

resource "terraform_data" "copy" {
  count = length(var.key_inputs)
  input = var.key_inputs[count.index]
}

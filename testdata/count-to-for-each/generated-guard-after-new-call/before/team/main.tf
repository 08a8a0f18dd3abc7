variable "roles" {
  type = list(string)
}

resource "terraform_data" "role" {
  count = length(var.roles)
  input = { name = var.roles[count.index] }
}

locals {
  names = ["admins", "readers"]
}

resource "terraform_data" "group" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

locals {
  names = ["zoe", "ian"]
}

resource "terraform_data" "user" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

locals {
  names = ["zoe", "ian"]
}

resource "terraform_data" "user" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user[0]
}

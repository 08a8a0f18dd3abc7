locals {
  names = slice(["web", "api"], 0, 3)
}

resource "terraform_data" "host" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

locals {
  names = provider::example::expand("web-[1-3]")
}

resource "terraform_data" "host" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

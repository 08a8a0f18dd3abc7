locals {
  names = ["web", "api"]
}

resource "terraform_data" "app" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

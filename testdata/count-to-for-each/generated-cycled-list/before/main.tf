locals {
  names = ["web", "two\nlines"]
}

resource "terraform_data" "app" {
  count = length(local.names)

  input = {
    name = local.names[count.index]
    side = element(["a", "b"], count.index)
  }
}

locals {
  names = ["web", "api"]
}

resource "terraform_data" "certificate" {
  count = length(local.names)
  input = [for each in ["org", "com"] : "${local.names[count.index]}.example.${each}"]
}

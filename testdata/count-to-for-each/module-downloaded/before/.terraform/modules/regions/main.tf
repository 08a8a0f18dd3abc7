variable "area" {
  type = string
}

locals {
  names = ["${var.area}-west-1", "${var.area}-central-1"]
}

resource "terraform_data" "marker" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

output "names" {
  value = local.names
}

variable "prefix" {
  type = string
}

locals {
  purposes = ["logs", "assets"]
}

resource "terraform_data" "bucket" {
  count = length(local.purposes)
  input = { bucket = "${var.prefix}-${local.purposes[count.index]}" }
}

output "names" {
  value = terraform_data.bucket[*].output.bucket
}

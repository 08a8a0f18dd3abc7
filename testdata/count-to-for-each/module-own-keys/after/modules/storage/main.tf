variable "prefix" {
  type = string
}

locals {
  purposes = ["logs", "assets"]
}

resource "terraform_data" "bucket" {
  for_each = toset(local.purposes)
  input    = { bucket = "${var.prefix}-${each.value}" }
}

output "names" {
  value = [for purpose in local.purposes : terraform_data.bucket[purpose].output.bucket]
}

terraform {
  required_providers {
    terraform = {
      source = "terraform.io/builtin/terraform"
    }
  }
}

variable "name" {
  type = string

  validation {
    condition     = length(var.name) < 10
    error_message = "The name is too long."
  }
}

resource "terraform_data" "bucket" {
  for_each = toset(["logs"])
  input    = var.name
}

module "disk" {
  source = "../disk"
}

output "name" {
  value = upper(var.name)
}

# The buckets were counted once.
moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["logs"]
}

variable "is_public" {
  default = false
}

resource "terraform_data" "account" {}

locals {
  account = terraform_data.account
  size    = 3
}

resource "terraform_data" "backup" {
  count = var.inlined_app_backup == null ? 0 : 1
  input = [var.inlined_app_backup.bucket, var.inlined_app_zones[0]]
}

resource "terraform_data" "server" {
  input = try(local.account.alias, "none")

  lifecycle {
    precondition {
      condition     = contains([1, 3], local.size)
      error_message = "The size is 1 or 3."
    }
  }
}

resource "terraform_data" "record" {
  count = var.is_public ? 1 : 0
  input = "https://${var.inlined_app_domain}"
}

variable "backup" {
  description = "Where to keep backups"
  type        = object({ bucket = string })
  default     = null
}

variable "zones" {
  type = list(string)

  validation {
    condition     = length(var.zones) < 4
    error_message = "There are at most three zones."
  }
}

variable "domain" {
  type    = string
  default = null
}

variable "account" {}

variable "size" {}

resource "terraform_data" "backup" {
  count = var.backup == null ? 0 : 1
  input = [var.backup.bucket, var.zones[0]]
}

resource "terraform_data" "server" {
  input = try(var.account.alias, "none")

  lifecycle {
    precondition {
      condition     = contains([1, 3], var.size)
      error_message = "The size is 1 or 3."
    }
  }
}

output "domain" {
  value = var.domain
}

removed {
  from = terraform_data.old

  lifecycle {
    destroy = false
  }
}

variable "inlined_app_backup" {
  description = "Where to keep backups"
  type        = object({ bucket = string })
  default     = null
}

variable "inlined_app_zones" {
  type    = list(string)
  default = []

  validation {
    condition     = length(var.inlined_app_zones) < 4
    error_message = "There are at most three zones."
  }
}

variable "inlined_app_domain" {
  type    = string
  default = null
}

variable "account" {
  description = "terraform_data.account in the calling module, for use in depends_on"
  type        = any
}

variable "base_path" {
  description = "The folder of the calling module, which holds the files that this one reads"
  type        = string
}

variable "enabled" {
  description = "Whether to make the network"
  type        = bool
}

variable "local_version" {
  description = "The value of local.version in the calling module"
  type        = number
}

variable "ports" {
  description = "The value of local.ports in the calling module"
  type        = any
}

variable "prefix" {
  description = "The value of local.prefix in the calling module"
  type        = string
}

variable "token" {
  description = "The value of var.token in the calling module"
  type        = string
  sensitive   = true
}

variable "vpc_ids" {
  description = "The ID of each terraform_data.vpc in the calling module"
  type        = list(string)
}

variable "zones" {
  description = "The value of var.zones in the calling module"
  type = map(object({
    size = optional(number, 24) # a prefix length
  }))
}

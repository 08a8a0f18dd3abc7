variable "account_id" {
  description = "The ID of terraform_data.account in the calling module"
  type        = string
}

variable "size" {
  description = "The value of local.size in the calling module"
  type        = number
}

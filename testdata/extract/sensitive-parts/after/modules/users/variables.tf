variable "key_inputs" {
  description = "The input of each terraform_data.key in the calling module"
  type        = any
}

variable "users" {
  description = "The value of local.users in the calling module"
  type        = any
}

variable "account_id" {
  type = string
}

variable "name" {
  type = string
}

variable "zones" {
  type = list(string)
}

variable "token" {
  default   = "secret"
  sensitive = true
}

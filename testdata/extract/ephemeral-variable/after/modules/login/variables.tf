variable "password" {
  description = "The value of var.password in the calling module"
  type        = string
  ephemeral   = true
}

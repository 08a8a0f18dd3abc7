variable "name" {
  description = "The value of var.name in the calling module"
  type        = string
}

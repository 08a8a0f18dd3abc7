variable "name" {
  validation {
    condition     = length(var.name) < 10
    error_message = "The name is too long."
  }
}

output "id" {
  value = lower(var.name)
}

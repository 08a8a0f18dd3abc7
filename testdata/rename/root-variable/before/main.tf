variable "size" {
  default = 1

  validation {
    condition     = var.size > 0
    error_message = "${var.size} is too small."
  }
}

variable "name" {
  default = "disk"
}

resource "terraform_data" "disk" {
  input = { size = var.size, name = var.name }
}

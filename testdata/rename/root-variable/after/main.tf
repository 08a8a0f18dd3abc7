variable "gibibytes" {
  default = 1

  validation {
    condition     = var.gibibytes > 0
    error_message = "${var.gibibytes} is too small."
  }
}

variable "name" {
  default = "disk"
}

resource "terraform_data" "disk" {
  input = { size = var.gibibytes, name = var.name }
}

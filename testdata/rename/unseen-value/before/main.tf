variable "size" {
  type      = number
  default   = 1
  sensitive = true
}

resource "terraform_data" "disk" {
  input = var.size
}

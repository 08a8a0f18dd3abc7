variable "names" {
  type    = list(string)
  default = ["api", "web", "audit"]
}

resource "terraform_data" "service" {
  count = length(var.names)

  input = {
    name       = var.names[count.index]
    port       = 8000 + count.index
    admin_port = 8000 + count.index + length(var.names)
  }
}

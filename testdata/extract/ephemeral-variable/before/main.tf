variable "password" {
  type      = string
  default   = "secret"
  ephemeral = true
}

locals {
  environment = { PASSWORD = var.password }
}

resource "terraform_data" "login" {
  provisioner "local-exec" {
    command     = "true"
    environment = local.environment
  }
}

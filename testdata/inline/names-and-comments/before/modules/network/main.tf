# Addresses
# ---------

locals {
  prefix = "${var.name}-net"
}

# One for each environment.
resource "terraform_data" "this" {
  input = {
    account = var.account_id
    name    = local.prefix
    policy  = file("${path.module}/policy.txt")
    folder  = path.module
    archive = "${path.module}/code.zip"
  }
}

resource "terraform_data" "subnet" {
  count = length(var.zones)
  input = "${terraform_data.this.id} ${var.zones[count.index]}"

  lifecycle {
    replace_triggered_by = [terraform_data.this]
  }
}

resource "terraform_data" "log" { input = var.token }

locals {
  prefix = "root"
}

resource "terraform_data" "this" {}

# The shared network.

# see its README

locals {
  name = "main"

  # Agreed with the other teams.
  zones = ["a", "b"]
}

# Addresses
# ---------

locals {
  network_prefix = "${local.name}-net"
}

# One for each environment.
resource "terraform_data" "network" {
  input = {
    account = terraform_data.this.id
    name    = local.network_prefix
    policy  = file("${path.module}/modules/network/policy.txt")
    folder  = "modules/network"
    archive = "modules/network/code.zip"
  }
}

resource "terraform_data" "subnet" {
  count = length(local.zones)
  input = "${terraform_data.network.id} ${local.zones[count.index]}"

  lifecycle {
    replace_triggered_by = [terraform_data.network]
  }
}

resource "terraform_data" "log" { input = sensitive("secret") }

locals {
  subnet_ids = terraform_data.subnet[*].id

  # The other items are there to be waited for.
  network = [
    {
      vpc_id     = terraform_data.network.id
      subnet_ids = terraform_data.subnet[*].id
      prefix     = sensitive(local.network_prefix)
    },
    terraform_data.log,
  ][0]
}

resource "terraform_data" "server" {
  input = [local.subnet_ids[0], terraform_data.network.id, local.prefix]
}

output "network" {
  value     = local.network
  sensitive = true
}

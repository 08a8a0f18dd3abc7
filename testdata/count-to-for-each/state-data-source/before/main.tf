data "terraform_remote_state" "account" {
  backend = "local"
  config  = { path = "account.json" }
}

locals {
  zones = slice(data.terraform_remote_state.account.outputs.zones, 0, 2)
}

resource "terraform_data" "subnet" {
  count = length(local.zones)
  input = { availability_zone = local.zones[count.index] }
}

resource "terraform_data" "password" {
  input = sensitive("not-for-the-report")
}

output "ids" {
  value = terraform_data.subnet[*].id
}

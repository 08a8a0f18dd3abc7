data "terraform_remote_state" "account" {
  backend = "local"
  config  = { path = "account.json" }
}

locals {
  zones = slice(data.terraform_remote_state.account.outputs.zones, 0, 2)
}

resource "terraform_data" "subnet" {
  for_each = toset(local.zones)
  input    = { availability_zone = each.value }
}

resource "terraform_data" "password" {
  input = sensitive("not-for-the-report")
}

output "ids" {
  value = [for zone in local.zones : terraform_data.subnet[zone].id]
}

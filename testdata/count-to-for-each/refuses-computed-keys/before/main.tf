resource "terraform_data" "primary" {}

resource "terraform_data" "standby" {}

locals {
  server_ids = concat([terraform_data.primary.id], [terraform_data.standby.id])
}

resource "terraform_data" "alarm" {
  count = length(local.server_ids)
  input = { instance_id = local.server_ids[count.index] }
}

locals {
  disks = try(jsondecode(file("${path.module}/disks.json")), ["logs", "data"])
}

resource "terraform_data" "disk" {
  for_each         = toset(local.disks)
  triggers_replace = each.value
}

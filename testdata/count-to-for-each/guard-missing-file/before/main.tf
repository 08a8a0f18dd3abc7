locals {
  disks = try(jsondecode(file("${path.module}/disks.json")), ["logs", "data"])
}

resource "terraform_data" "disk" {
  count            = length(local.disks)
  triggers_replace = local.disks[count.index]
}

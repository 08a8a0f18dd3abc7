locals {
  disks = basename(path.cwd) == "prod" ? ["data"] : ["logs", "data"]
}

resource "terraform_data" "disk" {
  count            = length(local.disks)
  triggers_replace = local.disks[count.index]
}

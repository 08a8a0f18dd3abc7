locals {
  disks = basename(path.cwd) == "prod" ? ["data"] : ["logs", "data"]
}

resource "terraform_data" "disk" {
  for_each         = toset(local.disks)
  triggers_replace = each.value
}

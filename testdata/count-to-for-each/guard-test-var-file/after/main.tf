variable "disks" {
  default = ["logs", "data"]
}

resource "terraform_data" "disk" {
  for_each         = toset(var.disks)
  triggers_replace = each.value
}

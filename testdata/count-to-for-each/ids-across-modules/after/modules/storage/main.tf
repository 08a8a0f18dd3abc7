variable "subnet_ids" {
  description = "Subnets to mount the file system in"
  type        = map(string)
}

resource "terraform_data" "mount_target" {
  for_each = var.subnet_ids
  input    = { subnet_id = each.value }
}

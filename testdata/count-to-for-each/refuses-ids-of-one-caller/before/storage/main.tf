variable "subnet_ids" {
  type = list(string)
}

resource "terraform_data" "mount_target" {
  count = length(var.subnet_ids)
  input = { subnet_id = var.subnet_ids[count.index] }
}

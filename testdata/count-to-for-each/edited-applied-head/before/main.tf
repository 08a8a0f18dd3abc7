variable "disks" {
  type = list(string)
}

resource "terraform_data" "disk" {
  count = length(var.disks)
  input = { name = var.disks[count.index] }
}

resource "terraform_data" "attachment" {
  count = length(terraform_data.disk)
  input = { volume_id = terraform_data.disk[count.index].id }
}

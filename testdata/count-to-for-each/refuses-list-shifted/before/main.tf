locals {
  disks = ["logs", "data", "backup"]
  sizes = [20, 50, 200]
}

resource "terraform_data" "disk" {
  count = length(local.disks)
  input = { name = local.disks[count.index] }
}

resource "terraform_data" "attachment" {
  count = length(terraform_data.disk)
  input = { volume_id = terraform_data.disk[count.index].id }
}

resource "terraform_data" "scratch" {
  count = length(local.sizes)
  input = { size = local.sizes[count.index] }
}

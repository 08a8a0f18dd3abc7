locals {
  disks = [
    { name = "logs", zone = "eu-west-1a" },
    { name = "data", zone = "eu-west-1a" },
  ]
}

# tfmod-key: label
resource "terraform_data" "disk" {
  count = length(local.disks)
  input = local.disks[count.index]
}

# tfmod-key: zone
resource "terraform_data" "snapshot" {
  count = length(local.disks)
  input = local.disks[count.index]
}

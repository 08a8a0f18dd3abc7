locals {
  disks   = ["logs", "data", "cache"]
  sizes   = [10, 20, 30]
  zones   = ["a", "b"]
  devices = ["/dev/sdf", "/dev/sdg", "/dev/sdh", "/dev/sdi"]
}

resource "terraform_data" "disk" {
  count = length(local.disks)

  triggers_replace = {
    name              = local.disks[count.index]
    size              = local.sizes[count.index]
    availability_zone = local.zones[count.index % length(local.zones)]
    device            = local.devices[count.index]
  }
}

module "backup" {
  source = "./backup"
  count  = length(local.disks)
  name   = local.disks[count.index]
  sizes  = local.sizes
  slot   = count.index
}

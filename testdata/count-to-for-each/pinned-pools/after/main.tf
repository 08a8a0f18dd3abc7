locals {
  disks   = ["logs", "data", "cache"]
  sizes   = [10, 20, 30]
  zones   = ["a", "b"]
  devices = ["/dev/sdf", "/dev/sdg", "/dev/sdh", "/dev/sdi"]
}

locals {
  # An item's number is its position in the pinned list. Keep the items that are gone, and add new ones at the end.
  pinned_disks = ["logs", "data", "cache"]
  disk_order   = distinct(concat(local.pinned_disks, local.disks))
}

resource "terraform_data" "disk" {
  for_each = { for disk in local.disks : disk => disk }

  triggers_replace = {
    name              = each.value
    size              = local.sizes[index(local.disks, each.key)]
    availability_zone = local.zones[index(local.disk_order, each.key) % length(local.zones)]
    device            = local.devices[index(local.disk_order, each.key)]
  }
}

module "backup" {
  source   = "./backup"
  for_each = { for disk in local.disks : disk => disk }
  name     = each.value
  sizes    = local.sizes
  slot     = index(local.disks, each.key)
}

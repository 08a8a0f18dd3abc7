locals {
  tables  = ["rtb-a", "rtb-b"]
  ranges  = ["10.0.0.0/16", "10.1.0.0/16", "10.2.0.0/16"]
  servers = 2
  disks   = [{ name = "logs", size = 10 }, { name = "data", size = 20 }]
  peered  = true
}

resource "terraform_data" "route" {
  count = local.peered ? length(local.ranges) * length(local.tables) : 0

  triggers_replace = {
    route_table_id         = element(local.tables, floor(count.index / length(local.ranges)))
    destination_cidr_block = element(local.ranges, count.index)
  }
}

resource "terraform_data" "server" {
  count = local.servers
}

resource "terraform_data" "disk" {
  count = local.servers * length(local.disks)

  triggers_replace = {
    name = "vm${floor(count.index / length(local.disks))}-${local.disks[count.index % length(local.disks)].name}"
    size = local.disks[count.index % length(local.disks)].size
  }
}

resource "terraform_data" "attachment" {
  count = local.servers * length(local.disks)

  triggers_replace = {
    disk   = terraform_data.disk[count.index].id
    server = terraform_data.server[floor(count.index / length(local.disks))].id
  }
}

output "routes" {
  value = terraform_data.route[*].id
}

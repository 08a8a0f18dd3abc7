locals {
  tables  = ["rtb-a", "rtb-b"]
  ranges  = ["10.0.0.0/16", "10.1.0.0/16", "10.2.0.0/16"]
  servers = 2
  disks   = [{ name = "logs", size = 10 }, { name = "data", size = 20 }]
  peered  = true
}

resource "terraform_data" "route" {
  for_each = (
    local.peered
    ? {
      for item in flatten([
        for table in local.tables :
        [for range in local.ranges : { table = table, range = range }]
      ]) :
      "${item.table}|${item.range}" => item
    }
    : {}
  )

  triggers_replace = {
    route_table_id         = each.value.table
    destination_cidr_block = each.value.range
  }
}

locals {
  route_keys = (
    local.peered
    ? [
      for item in flatten([
        for table in local.tables :
        [for range in local.ranges : { table = table, range = range }]
      ]) :
      "${item.table}|${item.range}"
    ]
    : []
  )
}

resource "terraform_data" "server" {
  count = local.servers
}

resource "terraform_data" "disk" {
  for_each = { for item in local.disk_items : "${item.disk.name}|${item.number}" => item }

  triggers_replace = {
    name = "vm${each.value.number}-${each.value.disk.name}"
    size = each.value.disk.size
  }
}

locals {
  disk_items = flatten([
    for number in range(local.servers) :
    [for disk in local.disks : { number = number, disk = disk }]
  ])
}

resource "terraform_data" "attachment" {
  for_each = { for item in local.disk_items : "${item.disk.name}|${item.number}" => item }

  triggers_replace = {
    disk   = terraform_data.disk[each.key].id
    server = terraform_data.server[each.value.number].id
  }
}

output "routes" {
  value = [for key in local.route_keys : terraform_data.route[key].id]
}

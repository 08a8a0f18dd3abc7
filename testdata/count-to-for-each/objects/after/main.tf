locals {
  disks = [
    { size = 20, name = "logs" },
    { size = 50, name = "data" },
    { size = 200, name = "backup" },
  ]
  records = [
    { name = "www", type = "A", ttl = 60 },
    { name = "www", type = "AAAA", ttl = 300 },
    { name = "mail", type = "A", ttl = 900 },
  ]
  servers = [
    { instance_type = "t3.large", tags = { Name = "web" } },
    { instance_type = "t3.small", tags = { Name = "bastion" } },
  ]
}

resource "terraform_data" "disk" {
  for_each = { for disk in local.disks : disk.name => disk }
  input    = { size = each.value.size, name = each.value["name"] }
}

resource "terraform_data" "record" {
  for_each = { for record in local.records : "${record.name}|${record.type}" => record }
  input    = each.value
}

locals {
  record_keys = [for record in local.records : "${record.name}|${record.type}"]
}

resource "terraform_data" "server" {
  for_each = { for server in local.servers : server.tags.Name => server }
  input = {
    instance_type = each.value.instance_type
    tags          = each.value.tags
  }
}

output "sizes" {
  value = [for disk in local.disks : terraform_data.disk[disk.name].output.size]
}

output "last_record" {
  value = terraform_data.record[local.record_keys[2]].id
}

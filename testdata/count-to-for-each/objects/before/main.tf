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
  count = length(local.disks)
  input = { size = local.disks[count.index].size, name = local.disks[count.index]["name"] }
}

resource "terraform_data" "record" {
  count = length(local.records)
  input = local.records[count.index]
}

resource "terraform_data" "server" {
  count = length(local.servers)
  input = {
    instance_type = local.servers[count.index].instance_type
    tags          = local.servers[count.index].tags
  }
}

output "sizes" {
  value = terraform_data.disk[*].output.size
}

output "last_record" {
  value = terraform_data.record[2].id
}

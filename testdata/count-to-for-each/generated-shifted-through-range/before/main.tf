locals {
  hosts = ["db", "web"]
}

resource "terraform_data" "host" {
  for_each = toset(local.hosts)
  input    = { name = each.key, after = [for i in range(index(local.hosts, each.key)) : local.hosts[i]] }
}

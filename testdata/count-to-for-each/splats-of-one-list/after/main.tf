variable "hosts" {
  type    = list(object({ name = string, mac = string }))
  default = [{ name = "web", mac = "02:00" }, { name = "db", mac = "02:01" }]
}

resource "terraform_data" "host" {
  for_each = { for host in var.hosts : host.name => host }
  input    = { mac = each.value.mac, name = each.value.name }
}

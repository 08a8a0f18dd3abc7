variable "hosts" {
  type    = list(object({ name = string, mac = string }))
  default = [{ name = "web", mac = "02:00" }, { name = "db", mac = "02:01" }]
}

resource "terraform_data" "host" {
  count = length(var.hosts)
  input = { mac = var.hosts.*.mac[count.index], name = var.hosts.*.name[count.index] }
}

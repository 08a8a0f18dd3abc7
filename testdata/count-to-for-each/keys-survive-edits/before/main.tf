variable "grants" {
  type    = list(object({ role = string, user = optional(string), group = optional(string) }))
  default = [{ role = "admin", user = "ops" }]
}

resource "terraform_data" "bastion" {}

locals {
  rules = [
    { protocol = "tcp", port = 443, cidr_blocks = ["10.0.0.0/8"] },
  ]
  peers = [
    { description = "Shell from the bastion", protocol = "tcp", port = 22, source_id = terraform_data.bastion.id },
  ]
  manifests = [
    { kind = "Service", metadata = { name = "web" } },
  ]
  disks    = [{ suffix = "data", size = 64 }]
  attached = flatten([for disk in local.disks : [for server in ["a", "b"] : { server = server, suffix = disk.suffix, size = disk.size }]])
  scripts  = ["init/Users.sql", "init/Orders.sql"]
}

resource "terraform_data" "rule" {
  count = length(local.rules)
  input = local.rules[count.index]
}

resource "terraform_data" "peer" {
  count = length(local.peers)
  input = local.peers[count.index]
}

resource "terraform_data" "manifest" {
  count = length(local.manifests)
  input = local.manifests[count.index]
}

resource "terraform_data" "disk" {
  count = length(local.attached)
  input = local.attached[count.index]
}

resource "terraform_data" "grant" {
  count = length(var.grants)
  input = var.grants[count.index]
}

# tfmod-key: lower(basename(item))
resource "terraform_data" "script" {
  count = length(local.scripts)
  input = local.scripts[count.index]
}

output "scripts" {
  value = terraform_data.script[*].input
}

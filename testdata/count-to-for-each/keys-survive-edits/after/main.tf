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
  for_each = {
    for rule in local.rules :
    join("|", compact([rule.protocol, rule.port, try(join(",", rule.cidr_blocks), "")])) => rule
  }
  input = each.value
}

resource "terraform_data" "peer" {
  for_each = {
    for peer in local.peers :
    join("|", compact([peer.protocol, peer.port, peer.description])) => peer
  }
  input = each.value
}

resource "terraform_data" "manifest" {
  for_each = {
    for manifest in local.manifests :
    "${manifest.kind}|${try(coalesce(manifest.metadata.namespace), "")}|${manifest.metadata.name}" => manifest
  }
  input = each.value
}

resource "terraform_data" "disk" {
  for_each = { for item in local.attached : "${item.server}|${item.suffix}" => item }
  input    = each.value
}

resource "terraform_data" "grant" {
  for_each = {
    for grant in var.grants :
    "${grant.role}|${try(coalesce(grant.user), "")}|${try(coalesce(grant.group), "")}" => grant
  }
  input = each.value
}

# tfmod-key: lower(basename(item))
resource "terraform_data" "script" {
  for_each = { for script in local.scripts : lower(basename(script)) => script }
  input    = each.value
}

locals {
  script_keys = [for script in local.scripts : tostring(lower(basename(script)))]
}

output "scripts" {
  value = [for key in local.script_keys : terraform_data.script[key].input]
}

variable "disks" {
  type    = any
  default = [{ name = "data" }]
}

variable "owner" {
  type    = object({ name = string, team = string })
  default = { name = "kim", team = "web" }
}

variable "token" {
  default   = "secret"
  sensitive = true
}

resource "terraform_data" "network" {}

locals {
  subnets = {
    a = { cidr = "10.0.1.0/24", network = terraform_data.network.id }
    b = { cidr = "10.0.2.0/24", network = var.token, public = true, weight = "2" }
  }
}

locals {
  # "true ?" keeps the type that the module's variable had: map(object({ cidr = string, network = string, public = bool, weight = number, tags = map(string) })).
  app_subnets = true ? { for key, item in local.subnets : key => {
    cidr    = item.cidr
    network = tostring(item.network)
    public  = tobool(try(item.public, false))
    weight  = tonumber(try(item.weight, null))
    tags    = true ? {} : tomap({ key = "" })
  } } : tomap({ key = { cidr = "", network = "", public = false, weight = 0, tags = tomap({ key = "" }) } })

  # "true ?" keeps the type that the module's variable had: list(object({ name = string, size = number, tags = map(string), ports = set(number), rules = list(object({ port = number })) })).
  disks = true ? (var.disks == null ? null : [for item in var.disks : true ? (item == null ? null : {
    name  = tostring(item.name)
    size  = try(item.size, null) == null ? 8 : tonumber(item.size)
    tags  = try(item.tags, null) == null ? (true ? {} : tomap({ key = "" })) : (true ? item.tags : tomap({ key = "" }))
    ports = try(item.ports, null) == null ? (true ? null : toset([0])) : (true ? toset([for item_2 in item.ports : tonumber(item_2)]) : toset([0]))
    rules = try(item.rules, null) == null ? tolist([{
      port = 80
      }]) : (true ? [for item_2 in item.rules : true ? (item_2 == null ? null : {
        port = try(item_2.port, null) == null ? 80 : tonumber(item_2.port)
    }) : { port = 0 }] : tolist([{ port = 0 }]))
  }) : { name = "", size = 0, tags = tomap({ key = "" }), ports = toset([0]), rules = tolist([{ port = 0 }]) }]) : tolist([{ name = "", size = 0, tags = tomap({ key = "" }), ports = toset([0]), rules = tolist([{ port = 0 }]) }])

  # "true ?" keeps the type that the module's variable had: list(object({ name = string, size = number })).
  stored = true ? (jsondecode(file("disks.json")) == null ? null : [for item in jsondecode(file("disks.json")) : true ? (item == null ? null : {
    name = tostring(item.name)
    size = try(item.size, null) == null ? 8 : tonumber(item.size)
  }) : { name = "", size = 0 }]) : tolist([{ name = "", size = 0 }])

  # "true ?" keeps the type that the module's variable had: object({ name = string, admin = bool }).
  owner = true ? (var.owner == null ? null : {
    name  = tostring(var.owner.name)
    admin = try(var.owner.admin, null) == null ? false : tobool(var.owner.admin)
  }) : { name = "", admin = false }

  # "true ?" keeps the type that the module's variable had: set(object({ name = string, shell = string })).
  users = true ? toset([for item in [for name in ["b", "a"] : { name = name }] : {
    name  = tostring(item.name)
    shell = "sh"
  }]) : toset([{ name = "", shell = "" }])
}

resource "terraform_data" "subnet" {
  for_each = local.app_subnets
  input    = each.value
}

resource "terraform_data" "server" {
  input = [local.disks, local.stored, local.owner, local.users]

  lifecycle {
    precondition {
      condition     = terraform.workspace != "retired"
      error_message = "That stage is retired."
    }
  }
}

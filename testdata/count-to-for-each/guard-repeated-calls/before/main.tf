variable "apps" {
  type = map(object({ disks = list(string), dsn = string }))
  default = {
    web = { disks = ["logs", "data"], dsn = "web.internal" }
    db  = { disks = ["data"], dsn = "db.internal" }
  }
}

variable "replicas" {
  type    = number
  default = 1
}

module "app" {
  source   = "./app"
  for_each = var.apps
  disks    = each.value.disks
  replicas = var.replicas
}

locals {
  volumes = { logs = 10, db = 30 }
}

data "terraform_remote_state" "volume" {
  count = length(local.volumes)

  backend  = "local"
  config   = { path = "empty.json" }
  defaults = { name = format("%s.internal", keys(local.volumes)[count.index]) }
}

locals {
  hosts = data.terraform_remote_state.volume[*].outputs.name
}

resource "terraform_data" "record" {
  count = length(local.hosts)
  input = { host = local.hosts[count.index] }
}

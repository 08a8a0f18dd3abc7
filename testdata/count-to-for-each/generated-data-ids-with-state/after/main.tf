variable "names" {
  type = list(string)
}

variable "enabled" {
  type = bool
}

variable "wanted" {
  type = number
}

data "terraform_remote_state" "lead" {
  for_each = toset(var.enabled ? slice(var.names, 0, var.wanted) : [])
  backend  = "local"
  config   = { path = "empty.json" }
  defaults = {
    name = "app-${each.value}"
  }
}

module "consumer" {
  source     = "./consumer"
  target_ids = { for key, state in data.terraform_remote_state.lead : key => state.outputs.name }
}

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
  count   = var.enabled ? var.wanted : 0
  backend = "local"
  config  = { path = "empty.json" }
  defaults = {
    name = "app-${var.names[count.index]}"
  }
}

module "consumer" {
  source     = "./consumer"
  target_ids = data.terraform_remote_state.lead.*.outputs.name
}

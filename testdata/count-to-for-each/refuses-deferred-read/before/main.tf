variable "stacks" {
  type    = list(string)
  default = ["network", "dns"]
}

resource "terraform_data" "switch" {
  input = true
}

locals {
  stack_count = terraform_data.switch.input ? length(var.stacks) : 0
}

data "terraform_remote_state" "stack" {
  count   = local.stack_count
  backend = "local"
  config  = { path = "${var.stacks[count.index]}.json" }
}

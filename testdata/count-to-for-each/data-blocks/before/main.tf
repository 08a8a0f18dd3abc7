locals {
  stacks = ["network", "dns"]
}

data "terraform_remote_state" "stack" {
  count   = length(local.stacks)
  backend = "local"
  config  = { path = "stacks/${local.stacks[count.index]}.json" }
}

resource "terraform_data" "link" {
  count = length(local.stacks)
  input = { name = local.stacks[count.index], target = data.terraform_remote_state.stack[count.index].outputs.id }
}

output "ids" {
  value = data.terraform_remote_state.stack[*].outputs.id
}

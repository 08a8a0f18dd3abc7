locals {
  stacks = ["network", "dns"]
}

data "terraform_remote_state" "stack" {
  for_each = toset(local.stacks)
  backend  = "local"
  config   = { path = "stacks/${each.value}.json" }
}

resource "terraform_data" "link" {
  for_each = toset(local.stacks)
  input    = { name = each.value, target = data.terraform_remote_state.stack[each.key].outputs.id }
}

output "ids" {
  value = [for stack in local.stacks : data.terraform_remote_state.stack[stack].outputs.id]
}

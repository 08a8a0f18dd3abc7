moved {
  from = module.stack.module.service[0]
  to   = module.stack.module.service["web"]
}

moved {
  from = module.stack.module.service[1]
  to   = module.stack.module.service["api"]
}

moved {
  from = module.stack.module.backup[0]
  to   = module.stack.module.backup["web"]
}

moved {
  from = module.stack.module.backup[1]
  to   = module.stack.module.backup["api"]
}

moved {
  from = module.stack.module.service["web"].terraform_data.grant[0]
  to   = module.stack.module.service["web"].terraform_data.grant["web-admin"]
}

moved {
  from = module.stack.module.service["api"].terraform_data.grant[0]
  to   = module.stack.module.service["api"].terraform_data.grant["api-admin"]
}

moved {
  from = module.stack.module.backup["web"].terraform_data.grant[0]
  to   = module.stack.module.backup["web"].terraform_data.grant["write"]
}

moved {
  from = module.stack.module.backup["web"].terraform_data.grant[1]
  to   = module.stack.module.backup["web"].terraform_data.grant["read"]
}

moved {
  from = module.stack.module.backup["api"].terraform_data.grant[0]
  to   = module.stack.module.backup["api"].terraform_data.grant["write"]
}

moved {
  from = module.stack.module.backup["api"].terraform_data.grant[1]
  to   = module.stack.module.backup["api"].terraform_data.grant["read"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_337e39" {
  input = alltrue([
    try([for name in data.terraform_remote_state.shared.outputs.names : name] == ["web", "api"], false),
    try(alltrue([for service_index in range(length(data.terraform_remote_state.shared.outputs.names)) : [for role in ["${data.terraform_remote_state.shared.outputs.names[service_index]}-admin"] : role] == lookup({ "0" = ["web-admin"], "1" = ["api-admin"] }, service_index, null)]), false),
    try(alltrue([for backup_index in range(length(data.terraform_remote_state.shared.outputs.names)) : [for role in ["write", "read"] : role] == lookup({ "0" = ["write", "read"], "1" = ["write", "read"] }, backup_index, null)]), false),
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of data.terraform_remote_state.shared than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_337e39 new"
    }
  }
}

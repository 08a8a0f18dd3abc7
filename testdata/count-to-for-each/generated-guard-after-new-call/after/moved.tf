moved {
  from = module.team[0].terraform_data.role[0]
  to   = module.team[0].terraform_data.role["write"]
}

moved {
  from = module.team[0].terraform_data.role[1]
  to   = module.team[0].terraform_data.role["read"]
}

moved {
  from = module.team[1].terraform_data.role[0]
  to   = module.team[1].terraform_data.role["write"]
}

moved {
  from = module.team[1].terraform_data.role[1]
  to   = module.team[1].terraform_data.role["read"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_1083d3" {
  input = alltrue([for team_index in range(length(terraform_data.project)) : [for role in var.roles : role] == lookup({ "0" = ["write", "read"], "1" = ["write", "read"] }, team_index, null)])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of data.terraform_remote_state.shared than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_1083d3 new"
    }
  }
}

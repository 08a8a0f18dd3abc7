moved {
  from = module.attachments.terraform_data.attachment[0]
  to   = module.attachments.terraform_data.attachment["web"]
}

moved {
  from = module.attachments.terraform_data.attachment[1]
  to   = module.attachments.terraform_data.attachment["api"]
}

moved {
  from = terraform_data.server[0]
  to   = terraform_data.server["web"]
}

moved {
  from = terraform_data.server[1]
  to   = terraform_data.server["api"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_d8d828" {
  input = [for name in data.terraform_remote_state.shared.outputs.names : name] == ["web", "api"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of data.terraform_remote_state.shared than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_d8d828 new"
    }
  }
}

moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["eu-west-1c"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["eu-west-1a"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_63074e" {
  input = [for zone in local.zones : zone] == ["eu-west-1c", "eu-west-1a"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of data.terraform_remote_state.account than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_63074e new"
    }
  }
}

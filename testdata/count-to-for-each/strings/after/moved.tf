moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["carol"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["alice"]
}

moved {
  from = terraform_data.user[2]
  to   = terraform_data.user["bob"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_bb82b7" {
  input = [for name in var.names : name] == ["carol", "alice", "bob"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.names than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_bb82b7 new"
    }
  }
}

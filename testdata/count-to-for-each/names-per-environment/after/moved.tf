moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.queue[1]
  to   = terraform_data.queue["audit"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_55c58e" {
  input = [for queue in var.queues : queue] == ["mail", "audit"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.queues than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_55c58e new"
    }
  }
}

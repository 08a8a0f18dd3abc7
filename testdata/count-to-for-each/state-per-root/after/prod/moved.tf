moved {
  from = module.queues.terraform_data.queue[0]
  to   = module.queues.terraform_data.queue["audit"]
}

moved {
  from = module.queues.terraform_data.queue[1]
  to   = module.queues.terraform_data.queue["mail"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_56b59b" {
  input = try([for name in var.names : tostring(name)] == ["audit", "mail"], false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.names than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_56b59b new"
    }
  }
}

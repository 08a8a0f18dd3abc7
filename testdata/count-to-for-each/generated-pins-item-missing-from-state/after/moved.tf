moved {
  from = terraform_data.service[0]
  to   = terraform_data.service["web"]
}

moved {
  from = terraform_data.service[1]
  to   = terraform_data.service["audit"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_3fc16c" {
  input = [for name in var.names : tostring(name)] == ["web", "audit"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.names than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_3fc16c new"
    }
  }
}

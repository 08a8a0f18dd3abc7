moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["web"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["api"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_71ef0d" {
  input = try(slice([for name in(var.enabled ? var.names : []) : name], 0, length(var.names)) == ["web", "api"], false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.enabled and var.names than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_71ef0d new"
    }
  }
}

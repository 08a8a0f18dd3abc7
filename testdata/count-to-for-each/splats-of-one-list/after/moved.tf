moved {
  from = terraform_data.host[0]
  to   = terraform_data.host["web"]
}

moved {
  from = terraform_data.host[1]
  to   = terraform_data.host["db"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_8baf35" {
  input = [for host in var.hosts : host.name] == ["web", "db"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.hosts than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_8baf35 new"
    }
  }
}

moved {
  from = terraform_data.client[0]
  to   = terraform_data.client["web"]
}

moved {
  from = terraform_data.client[1]
  to   = terraform_data.client["api"]
}

moved {
  from = terraform_data.client[2]
  to   = terraform_data.client["cli"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_432e56" {
  input = try([for client in var.clients : client.name] == ["web", "api", "cli"], false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.clients than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_432e56 new"
    }
  }
}

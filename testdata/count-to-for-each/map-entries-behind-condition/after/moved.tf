moved {
  from = terraform_data.record[0]
  to   = terraform_data.record["b.example.com"]
}

moved {
  from = terraform_data.record[1]
  to   = terraform_data.record["c.example.com"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_977b23" {
  input = var.is_public == true

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.is_public than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_977b23 new"
    }
  }
}

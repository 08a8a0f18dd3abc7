moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["c|0"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["a|0"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["b|0"]
}

moved {
  from = terraform_data.route[0]
  to   = terraform_data.route["c|0"]
}

moved {
  from = terraform_data.route[1]
  to   = terraform_data.route["a|0"]
}

moved {
  from = terraform_data.route[2]
  to   = terraform_data.route["b|0"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_d7c54d" {
  input = var.enabled == true && var.per_zone == 1

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.enabled and var.per_zone than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_d7c54d new"
    }
  }
}

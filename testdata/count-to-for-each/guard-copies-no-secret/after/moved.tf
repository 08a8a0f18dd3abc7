moved {
  from = module.users.terraform_data.user[0]
  to   = module.users.terraform_data.user["ann"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_20e17e" {
  input = jsonencode(var.guests) == jsonencode([])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.guests than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_20e17e new"
    }
  }
}

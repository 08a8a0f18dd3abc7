moved {
  from = module.storage["eu"].terraform_data.disk[0]
  to   = module.storage["eu"].terraform_data.disk["dev-logs"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_f8d8ac" {
  input = jsonencode(var.regions) == jsonencode(["eu"]) && var.env == "dev"

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.regions and var.env than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_f8d8ac new"
    }
  }
}

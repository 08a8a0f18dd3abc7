moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["logs"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["data"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_732d94" {
  input = !var.tfmod_guard_732d94 || [for disk in var.disks : disk] == ["logs", "data"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.disks than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_732d94 new"
    }
  }
}

variable "tfmod_guard_732d94" {
  description = "Tests, which have no state to move, set this to false."
  type        = bool
  default     = true
}

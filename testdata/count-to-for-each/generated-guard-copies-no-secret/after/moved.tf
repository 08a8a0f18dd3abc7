moved {
  from = module.apps.terraform_data.app[0]
  to   = module.apps.terraform_data.app["api"]
}

moved {
  from = module.apps.terraform_data.app[1]
  to   = module.apps.terraform_data.app["web"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_f80ef9" {
  input = sha256(jsonencode(var.apps)) == "360e72793f260a0f05c8ee3f5a6b1fe4f6da215db5dae735942e1f05f7e57f0f"

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.apps than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_f80ef9 new"
    }
  }
}

moved {
  from = module.access[0].terraform_data.grant[0]
  to   = module.access[0].terraform_data.grant["write"]
}

moved {
  from = module.access[0].terraform_data.grant[1]
  to   = module.access[0].terraform_data.grant["read"]
}

moved {
  from = module.access[1].terraform_data.grant[0]
  to   = module.access[1].terraform_data.grant["write"]
}

moved {
  from = module.access[1].terraform_data.grant[1]
  to   = module.access[1].terraform_data.grant["read"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_5875e1" {
  input = jsonencode(var.services) == jsonencode(["web", "db"])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.services than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_5875e1 new"
    }
  }
}

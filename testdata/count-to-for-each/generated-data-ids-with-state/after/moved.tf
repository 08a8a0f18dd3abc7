moved {
  from = module.consumer.terraform_data.attachment[0]
  to   = module.consumer.terraform_data.attachment["cache"]
}

moved {
  from = module.consumer.terraform_data.attachment[1]
  to   = module.consumer.terraform_data.attachment["audit"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_cab525" {
  input = try(contains([["cache", "audit"], []], slice([for name in var.names : name], 0, var.wanted)), false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.enabled, var.wanted and var.names than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_cab525 new"
    }
  }
}

moved {
  from = terraform_data.spot[0]
  to   = terraform_data.spot["web"]
}

moved {
  from = terraform_data.spot[1]
  to   = terraform_data.spot["api"]
}

moved {
  from = terraform_data.reserved[0]
  to   = terraform_data.reserved["web"]
}

moved {
  from = terraform_data.reserved[1]
  to   = terraform_data.reserved["api"]
}

moved {
  from = terraform_data.address[0]
  to   = terraform_data.address["web"]
}

moved {
  from = terraform_data.address[1]
  to   = terraform_data.address["api"]
}

moved {
  from = terraform_data.alarm[0]
  to   = terraform_data.alarm["web"]
}

moved {
  from = terraform_data.alarm[1]
  to   = terraform_data.alarm["api"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_49cf75" {
  input = [for name in var.names : name] == ["web", "api"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.names than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_49cf75 new"
    }
  }
}

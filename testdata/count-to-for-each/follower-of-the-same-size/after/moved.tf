moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["b"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["a"]
}

moved {
  from = terraform_data.association[0]
  to   = terraform_data.association["b"]
}

moved {
  from = terraform_data.association[1]
  to   = terraform_data.association["a"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_edc045" {
  input = try(slice([for zone in local.zones : zone], 0, var.size) == ["b", "a"], false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.size than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_edc045 new"
    }
  }
}

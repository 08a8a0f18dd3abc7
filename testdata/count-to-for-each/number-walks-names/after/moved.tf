moved {
  from = terraform_data.node[0]
  to   = terraform_data.node["oak"]
}

moved {
  from = terraform_data.node[1]
  to   = terraform_data.node["elm"]
}

moved {
  from = terraform_data.role[0]
  to   = terraform_data.role["writer"]
}

moved {
  from = terraform_data.role[1]
  to   = terraform_data.role["reader"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_b289d5" {
  input = try(slice([for hostname in var.hostnames : hostname], 0, var.node_count) == ["oak", "elm"], false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.hostnames and var.node_count than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_b289d5 new"
    }
  }
}

moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["maria"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["deploy"]
}

moved {
  from = terraform_data.key[0]
  to   = terraform_data.key["maria"]
}

moved {
  from = terraform_data.key[1]
  to   = terraform_data.key["deploy"]
}

moved {
  from = terraform_data.group[0]
  to   = terraform_data.group["wheel"]
}

moved {
  from = terraform_data.group[1]
  to   = terraform_data.group["audit"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_92bca4" {
  input = alltrue([
    [for user in var.users : user.name] == ["maria", "deploy"],
    [for group in var.groups : group] == ["wheel", "audit"],
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.users and var.groups than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_92bca4 new"
    }
  }
}

moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["zoe"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["ian"]
}

moved {
  from = terraform_data.user[2]
  to   = terraform_data.user["amy"]
}

moved {
  from = terraform_data.access_key[0]
  to   = terraform_data.access_key["zoe"]
}

moved {
  from = terraform_data.access_key[1]
  to   = terraform_data.access_key["ian"]
}

moved {
  from = terraform_data.access_key[2]
  to   = terraform_data.access_key["amy"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_3157f9" {
  input = [for name in var.names : tostring(name)] == ["zoe", "ian", "amy"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.names than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_3157f9 new"
    }
  }
}

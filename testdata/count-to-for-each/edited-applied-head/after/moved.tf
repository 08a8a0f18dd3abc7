moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["logs"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["data"]
}

moved {
  from = terraform_data.disk[2]
  to   = terraform_data.disk["backup"]
}

moved {
  from = terraform_data.attachment[0]
  to   = terraform_data.attachment["logs"]
}

moved {
  from = terraform_data.attachment[1]
  to   = terraform_data.attachment["data"]
}

moved {
  from = terraform_data.attachment[2]
  to   = terraform_data.attachment["backup"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_1bcbaa" {
  input = [for disk in var.disks : disk] == ["logs", "backup"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.disks than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_1bcbaa new"
    }
  }
}

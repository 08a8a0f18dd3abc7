moved {
  from = module.app.terraform_data.disk[0]
  to   = module.app.terraform_data.disk["logs"]
}

moved {
  from = module.app.terraform_data.disk[1]
  to   = module.app.terraform_data.disk["data"]
}

moved {
  from = terraform_data.backup[0]
  to   = terraform_data.backup["logs"]
}

moved {
  from = terraform_data.backup[1]
  to   = terraform_data.backup["data"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_76c25f" {
  input = alltrue([
    contains([["logs", "data"], []], [for key in module.app.tfmod_keys_terraform_data_disk : key]),
    try(slice([for disk in data.terraform_remote_state.catalog.outputs.disks : disk], 0, 2) == ["logs", "data"], false),
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of data.terraform_remote_state.catalog than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_76c25f new"
    }
  }
}

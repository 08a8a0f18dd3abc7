moved {
  from = module.app.module.server["eu"].terraform_data.disk[0]
  to   = module.app.module.server["eu"].terraform_data.disk["logs"]
}

moved {
  from = module.app.module.server["eu"].terraform_data.disk[1]
  to   = module.app.module.server["eu"].terraform_data.disk["data"]
}

moved {
  from = module.app.module.server["us"].terraform_data.disk[0]
  to   = module.app.module.server["us"].terraform_data.disk["logs"]
}

moved {
  from = module.app.module.server["us"].terraform_data.disk[1]
  to   = module.app.module.server["us"].terraform_data.disk["data"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_6ad81a" {
  input = alltrue([for key1, keys1 in module.app.tfmod_keys_server_terraform_data_disk : contains(lookup({ "eu" = [["logs", "data"], []], "us" = [["logs", "data"], []] }, key1, []), [for key in keys1 : key])])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of data.terraform_remote_state.catalog than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_6ad81a new"
    }
  }
}

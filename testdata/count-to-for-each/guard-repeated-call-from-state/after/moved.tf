moved {
  from = module.app["eu"].terraform_data.disk[0]
  to   = module.app["eu"].terraform_data.disk["logs"]
}

moved {
  from = module.app["eu"].terraform_data.disk[1]
  to   = module.app["eu"].terraform_data.disk["data"]
}

moved {
  from = module.app["us"].terraform_data.disk[0]
  to   = module.app["us"].terraform_data.disk["logs"]
}

moved {
  from = module.app["us"].terraform_data.disk[1]
  to   = module.app["us"].terraform_data.disk["data"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_dc11df" {
  input = try(alltrue([for app_key, app_value in toset(["eu", "us"]) : [for name in var.disks : tostring(name)] == lookup({ "eu" = ["logs", "data"], "us" = ["logs", "data"] }, app_key, null)]), false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.disks than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_dc11df new"
    }
  }
}

moved {
  from = module.app["web"].module.server[0].terraform_data.disk[0]
  to   = module.app["web"].module.server[0].terraform_data.disk["logs"]
}

moved {
  from = module.app["web"].module.server[0].terraform_data.disk[1]
  to   = module.app["web"].module.server[0].terraform_data.disk["data"]
}

moved {
  from = module.app["db"].module.server[0].terraform_data.disk[0]
  to   = module.app["db"].module.server[0].terraform_data.disk["data"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_259128" {
  input = try(alltrue([for app_key, app_value in var.apps : alltrue([for server_index in range(var.replicas) : [for name in app_value.disks : name] == lookup(lookup({ "web" = { "0" = ["logs", "data"] }, "db" = { "0" = ["data"] } }, app_key, {}), server_index, null)])]), false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.apps and var.replicas than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_259128 new"
    }
  }
}

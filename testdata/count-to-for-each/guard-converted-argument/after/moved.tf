moved {
  from = module.app.terraform_data.disk[0]
  to   = module.app.terraform_data.disk["logs"]
}

moved {
  from = module.app.terraform_data.disk[1]
  to   = module.app.terraform_data.disk["data"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_4ee441" {
  input = anytrue([
    try(!(tobool(var.enabled) == true), false),
    try([for disk in var.disks : disk] == ["logs", "data"], false),
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.disks and var.enabled than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_4ee441 new"
    }
  }
}

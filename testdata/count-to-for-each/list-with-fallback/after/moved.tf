moved {
  from = terraform_data.app[0]
  to   = terraform_data.app["web"]
}

moved {
  from = terraform_data.app[1]
  to   = terraform_data.app["api"]
}

moved {
  from = terraform_data.zone[0]
  to   = terraform_data.zone["b"]
}

moved {
  from = terraform_data.zone[1]
  to   = terraform_data.zone["a"]
}

moved {
  from = terraform_data.log[0]
  to   = terraform_data.log["web"]
}

moved {
  from = terraform_data.log[1]
  to   = terraform_data.log["api"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_a2cb93" {
  input = alltrue([
    anytrue([
      length(coalesce(var.names, [])) == 0,
      try(contains([["web", "api"], []], [for name in var.names : name]), false),
    ]),
    anytrue([
      length(lookup(var.settings, "zones", [])) == 0,
      try(contains([["b", "a"], []], [for zone in var.settings.zones : zone]), false),
    ]),
    anytrue([
      (var.names == null),
      try(contains([["web", "api"], []], [for name in var.names : name]), false),
    ]),
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.names and var.settings than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_a2cb93 new"
    }
  }
}

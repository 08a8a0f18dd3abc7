moved {
  from = terraform_data.rule[0]
  to   = terraform_data.rule["tcp|443|10.0.0.0/8"]
}

moved {
  from = terraform_data.peer[0]
  to   = terraform_data.peer["tcp|22|Shell from the bastion"]
}

moved {
  from = terraform_data.manifest[0]
  to   = terraform_data.manifest["Service||web"]
}

moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["a|data"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["b|data"]
}

moved {
  from = terraform_data.grant[0]
  to   = terraform_data.grant["admin|ops|"]
}

moved {
  from = terraform_data.script[0]
  to   = terraform_data.script["users.sql"]
}

moved {
  from = terraform_data.script[1]
  to   = terraform_data.script["orders.sql"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_4e05c6" {
  input = [for grant in var.grants : "${grant.role}|${try(coalesce(grant.user), "")}|${try(coalesce(grant.group), "")}"] == ["admin|ops|"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.grants than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_4e05c6 new"
    }
  }
}

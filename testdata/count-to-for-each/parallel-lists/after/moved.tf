moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["10.0.3.0/24"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["10.0.1.0/24"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["10.0.2.0/24"]
}

moved {
  from = terraform_data.target_group[0]
  to   = terraform_data.target_group["web"]
}

moved {
  from = terraform_data.target_group[1]
  to   = terraform_data.target_group["api"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_87e132" {
  input = alltrue([
    [for cidr in var.cidrs : cidr] == ["10.0.3.0/24", "10.0.1.0/24", "10.0.2.0/24"],
    try(slice([for name in var.service_names : name], 0, length(var.ports)) == ["web", "api"], false),
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.cidrs, var.service_names and var.ports than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_87e132 new"
    }
  }
}

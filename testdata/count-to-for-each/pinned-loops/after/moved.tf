moved {
  from = module.network.terraform_data.public[0]
  to   = module.network.terraform_data.public["10.0.0.0/24"]
}

moved {
  from = module.network.terraform_data.public[1]
  to   = module.network.terraform_data.public["10.0.1.0/24"]
}

moved {
  from = module.network.terraform_data.public[2]
  to   = module.network.terraform_data.public["10.0.2.0/24"]
}

moved {
  from = module.network.terraform_data.private[0]
  to   = module.network.terraform_data.private["10.0.3.0/24"]
}

moved {
  from = module.network.terraform_data.private[1]
  to   = module.network.terraform_data.private["10.0.4.0/24"]
}

moved {
  from = module.network.terraform_data.private[2]
  to   = module.network.terraform_data.private["10.0.5.0/24"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_2079f2" {
  input = alltrue([
    try([for range in [for i, zone in var.zones : cidrsubnet("10.0.0.0/16", 8, i)] : range] == ["10.0.0.0/24", "10.0.1.0/24", "10.0.2.0/24"], false),
    jsonencode(var.zones) == jsonencode(["a", "b", "c"]),
    try([for range in local.private_ranges : range] == ["10.0.3.0/24", "10.0.4.0/24", "10.0.5.0/24"], false),
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.zones than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_2079f2 new"
    }
  }
}

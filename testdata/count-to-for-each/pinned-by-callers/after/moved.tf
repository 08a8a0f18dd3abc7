moved {
  from = module.core.terraform_data.subnet[0]
  to   = module.core.terraform_data.subnet["a"]
}

moved {
  from = module.core.terraform_data.subnet[1]
  to   = module.core.terraform_data.subnet["b"]
}

moved {
  from = module.core.terraform_data.subnet[2]
  to   = module.core.terraform_data.subnet["c"]
}

moved {
  from = module.cell["blue"].terraform_data.subnet[0]
  to   = module.cell["blue"].terraform_data.subnet["x"]
}

moved {
  from = module.cell["blue"].terraform_data.subnet[1]
  to   = module.cell["blue"].terraform_data.subnet["y"]
}

moved {
  from = module.cell["green"].terraform_data.subnet[0]
  to   = module.cell["green"].terraform_data.subnet["y"]
}

moved {
  from = module.cell["green"].terraform_data.subnet[1]
  to   = module.cell["green"].terraform_data.subnet["z"]
}

moved {
  from = module.edge.terraform_data.subnet[0]
  to   = module.edge.terraform_data.subnet["p"]
}

moved {
  from = module.edge.terraform_data.subnet[1]
  to   = module.edge.terraform_data.subnet["q"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_52646e" {
  input = try([for zone in var.edge_zones : zone] == ["p", "q"], false)

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.edge_zones than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_52646e new"
    }
  }
}

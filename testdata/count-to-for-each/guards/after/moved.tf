moved {
  from = terraform_data.topic[0]
  to   = terraform_data.topic["orders"]
}

moved {
  from = terraform_data.topic[1]
  to   = terraform_data.topic["billing"]
}

moved {
  from = terraform_data.schedule[0]
  to   = terraform_data.schedule["orders"]
}

moved {
  from = terraform_data.schedule[1]
  to   = terraform_data.schedule["billing"]
}

moved {
  from = terraform_data.archive[0]
  to   = terraform_data.archive["orders"]
}

moved {
  from = terraform_data.archive[1]
  to   = terraform_data.archive["billing"]
}

moved {
  from = terraform_data.alarm[0]
  to   = terraform_data.alarm["orders"]
}

moved {
  from = terraform_data.alarm[1]
  to   = terraform_data.alarm["billing"]
}

moved {
  from = terraform_data.check[0]
  to   = terraform_data.check["ping"]
}

moved {
  from = terraform_data.check[1]
  to   = terraform_data.check["banner"]
}

moved {
  from = terraform_data.mirror[0]
  to   = terraform_data.mirror["eu"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_d20a85" {
  input = alltrue([
    try([for topic in var.topics : topic] == ["orders", "billing"], false),
    anytrue([
      !(var.mirrors != null),
      try(contains([["eu"], []], [for mirror in var.mirrors : mirror.name]), false),
    ]),
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.topics and var.mirrors than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_d20a85 new"
    }
  }
}

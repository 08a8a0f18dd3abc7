moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["orders"]
}

moved {
  from = terraform_data.queue[1]
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.topic[0]
  to   = terraform_data.topic["signups"]
}

moved {
  from = terraform_data.topic[1]
  to   = terraform_data.topic["refunds"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_e57959" {
  input = alltrue([
    [for queue in var.queues : queue] == ["orders", "mail"],
    [for topic in var.topics : topic] == ["signups", "refunds"],
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.queues and var.topics than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_e57959 new"
    }
  }
}

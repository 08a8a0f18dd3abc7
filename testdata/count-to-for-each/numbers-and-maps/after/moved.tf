moved {
  from = terraform_data.listener[0]
  to   = terraform_data.listener["443"]
}

moved {
  from = terraform_data.listener[1]
  to   = terraform_data.listener["80"]
}

moved {
  from = terraform_data.listener[2]
  to   = terraform_data.listener["8080"]
}

moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["assets"]
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["logs"]
}

moved {
  from = terraform_data.queue[0]
  to   = terraform_data.queue["mail"]
}

moved {
  from = terraform_data.queue[1]
  to   = terraform_data.queue["orders"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_e14595" {
  input = alltrue([
    [for port in var.ports : tostring(port)] == ["443", "80", "8080"],
    [for key in keys(var.buckets) : key] == ["assets", "logs"],
    [for key in keys(var.queues) : key] == ["mail", "orders"],
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.ports, var.buckets and var.queues than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_e14595 new"
    }
  }
}

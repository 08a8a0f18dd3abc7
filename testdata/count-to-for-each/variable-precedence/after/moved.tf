moved {
  from = terraform_data.topic[0]
  to   = terraform_data.topic["from-tfvars"]
}

moved {
  from = terraform_data.stream[0]
  to   = terraform_data.stream["from-flag"]
}

moved {
  from = terraform_data.table[0]
  to   = terraform_data.table["2024"]
}

moved {
  from = terraform_data.table[1]
  to   = terraform_data.table["main"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_f49184" {
  input = alltrue([
    [for topic in var.topics : topic] == ["from-tfvars"],
    [for stream in var.streams : stream] == ["from-flag"],
    [for table in var.tables : table.name] == ["2024", "main"],
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.topics, var.streams and var.tables than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_f49184 new"
    }
  }
}

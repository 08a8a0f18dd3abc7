moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["prod-logs"]
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["prod-assets"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_6f9a45" {
  input = [for bucket in local.buckets : bucket] == ["prod-logs", "prod-assets"]

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of terraform.workspace than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_6f9a45 new"
    }
  }
}

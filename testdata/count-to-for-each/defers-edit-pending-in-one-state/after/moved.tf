# Stops the plan until this deployment's state has been moved.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_ec3cec" {
  input = false

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "The instances of terraform_data.disk have new addresses, and this deployment's state has not been moved. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_ec3cec new"
    }
  }
}

moved {
  from = module.app.terraform_data.disk[0]
  to   = module.app.terraform_data.disk["logs"]
}

moved {
  from = module.app.terraform_data.disk[1]
  to   = module.app.terraform_data.disk["data"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_4ee441" {
  input = anytrue([
    sha256(jsonencode(var.settings)) == "d53882503b431e420696ccf84c2d2d145646b584ec29875d8233738361d089d1",
    sha256(jsonencode(var.settings)) == "5acf3ff77b4420677b5923071f303facaba7a9273a346284a667a275df325146",
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.settings than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_4ee441 new"
    }
  }
}

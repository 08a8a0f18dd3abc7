moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["zoe"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["ian"]
}

moved {
  from = terraform_data.user[2]
  to   = terraform_data.user["amy"]
}

moved {
  from = terraform_data.membership[0]
  to   = terraform_data.membership["platform|zoe"]
}

moved {
  from = terraform_data.membership[1]
  to   = terraform_data.membership["platform|ian"]
}

moved {
  from = terraform_data.membership[2]
  to   = terraform_data.membership["apps|ian"]
}

moved {
  from = terraform_data.host[0]
  to   = terraform_data.host["relay"]
}

moved {
  from = terraform_data.host[1]
  to   = terraform_data.host["build"]
}

moved {
  from = terraform_data.grant[0]
  to   = terraform_data.grant["zoe|read"]
}

moved {
  from = terraform_data.grant[1]
  to   = terraform_data.grant["zoe|write"]
}

moved {
  from = terraform_data.grant[2]
  to   = terraform_data.grant["ian|read"]
}

moved {
  from = terraform_data.grant[3]
  to   = terraform_data.grant["ian|write"]
}

# Stops the plan in a deployment that the moves were not written for.
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "tfmod_guard_1aae59" {
  input = alltrue([
    [for admin in distinct(compact(concat(var.admins, var.developers))) : admin] == ["zoe", "ian", "amy"],
    [for grant in local.grants : "${grant[0]}|${grant[1]}"] == ["zoe|read", "zoe|write", "ian|read", "ian|write"],
  ])

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = "These moves were written for other values of var.admins and var.developers than this deployment has. Run tfmod moves --script with this deployment's values, and then the script that it prints. If the deployment is new, run: terraform import terraform_data.tfmod_guard_1aae59 new"
    }
  }
}

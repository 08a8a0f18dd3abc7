locals {
  names = ["web", "db"]
}

action "aws_lambda_invoke" "notify" {
  count = length(local.names)

  config {
    function_name = local.names[count.index]
  }
}

resource "terraform_data" "server" {
  count = length(local.names)
  input = { name = local.names[count.index] }

  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.aws_lambda_invoke.notify[count.index]]
    }
  }
}

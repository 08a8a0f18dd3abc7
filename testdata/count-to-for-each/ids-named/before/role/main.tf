variable "policy_arns" {
  type    = list(string)
  default = []
}

resource "terraform_data" "attachment" {
  for_each         = { for index, arn in var.policy_arns : index => arn }
  triggers_replace = { policy_arn = each.value }
}

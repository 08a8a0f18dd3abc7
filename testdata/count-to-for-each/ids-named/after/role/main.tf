variable "policy_arns" {
  type    = map(string)
  default = {}
}

resource "terraform_data" "attachment" {
  for_each         = var.policy_arns
  triggers_replace = { policy_arn = each.value }
}

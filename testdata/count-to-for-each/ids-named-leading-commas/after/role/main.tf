variable "policy_arns" {
  description = "A list of policy ARNs to attach."
  type        = map(string)
}

resource "terraform_data" "attachment" {
  for_each         = var.policy_arns
  triggers_replace = { policy_arn = each.value }
}
